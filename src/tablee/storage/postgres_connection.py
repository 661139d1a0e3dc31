import asyncpg
from sqlalchemy import URL


async def connect(url: URL, **settings: str) -> asyncpg.Connection:
    return await asyncpg.connect(
        url.render_as_string(hide_password=False),
        timeout=5,
        command_timeout=30,
        server_settings=settings,
    )
