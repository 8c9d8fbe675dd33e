"""All tables of a server: those on the disk, and the few of them that are in memory."""

import asyncio

from retro.web.server import closing, limits
from retro.web.server.closing import Refused
from retro.web.server.store import HeldElsewhere, TableRecord
from retro.web.server.table import Shared, Table


class Tables:
    """Wakes a table when it is asked for. One that sleeps takes no memory. Its methods raise `BadFile`."""

    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self.awake: dict[str, Table] = {}
        self.faults: dict[str, str] = {}
        """Why each table stopped that has not been woken since."""

    def record(self, table_id: str) -> TableRecord:
        """Return a table's record, without waking it."""
        table = self.awake.get(table_id)
        return table.record if table else self.shared.store.read(table_id)

    async def wake(self, table_id: str) -> Table:
        """Return a table that is open, or raise `Refused`."""
        while (table := self.awake.get(table_id)) and table.closed:
            await asyncio.wait([table.closed])
        if table:
            return table
        if len(self.awake) >= limits.AWAKE_TABLES:
            raise Refused(closing.BUSY)
        try:
            self.awake[table_id] = table = Table(table_id, self.shared, self._forget)
        except HeldElsewhere:
            raise Refused(closing.HELD_ELSEWHERE) from None
        self.faults.pop(table_id, None)
        return table

    async def delete(self, table_id: str) -> None:
        """Delete a table, even a damaged one, or raise `Refused`."""
        while table := self.awake.get(table_id):
            await asyncio.wait([table.close(closing.DELETED)])
        try:
            self.shared.store.lock(table_id).release()
        except HeldElsewhere:
            raise Refused(closing.HELD_ELSEWHERE) from None
        self.shared.store.delete(table_id)
        self.faults.pop(table_id, None)

    async def close(self) -> None:
        """Save and close every table."""
        await asyncio.gather(*[table.close(closing.AGAIN) for table in self.awake.values()])

    def _forget(self, table: Table) -> None:
        del self.awake[table.id]
        if table.fault:
            self.faults[table.id] = table.fault
