"""How players keep in touch: chat, friends, profiles, who is online, and who may see what."""
