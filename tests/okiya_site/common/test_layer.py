import asyncio
from datetime import timedelta

import time_machine
from asgiref.sync import async_to_sync

from okiya_site.common.layer import LocalLayer


def test_a_socket_that_was_silent_for_days_is_still_in_its_group():
    async def scene():
        layer = LocalLayer()
        channel = await layer.new_channel()
        await layer.group_add("match", channel)
        with time_machine.travel(timedelta(days=3)):
            await layer.group_send("match", {"type": "move"})
            return await asyncio.wait_for(layer.receive(channel), 5)

    assert async_to_sync(scene)() == {"type": "move"}
