from pydantic import BaseModel


class NimState(BaseModel):
    stones: int

    @classmethod
    def of(cls, state):
        return cls(stones=state.stones)
