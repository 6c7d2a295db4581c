"""Each game's state as the API shows it. Fields are listed, so a new secret stays out."""

from games.api.states.iki import IkiSetup, IkiState
from games.api.states.okiya import OkiyaSetup, OkiyaState

State = OkiyaState | IkiState
Setup = OkiyaSetup | IkiSetup
STATES: dict[str, type[State]] = {"okiya": OkiyaState, "iki": IkiState}
SETUPS: dict[str, type[Setup]] = {"okiya": OkiyaSetup, "iki": IkiSetup}
