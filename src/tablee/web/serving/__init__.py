"""The server process: uvicorn, its two protocols, and the tuning of memory and open files."""
