"""The community's services, wired together."""

from tablee.community.guests import Guests
from tablee.community.sessions import Sessions
from tablee.storage.database import Database
from tablee.tables.clock import Clock


class Community:
    def __init__(self, db: Database, clock: Clock) -> None:
        self.db = db
        self.clock = clock
        self.sessions = Sessions(db)
        self.guests = Guests(db, clock)
