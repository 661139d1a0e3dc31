"""The routes and pages of friends, profiles, chat and notifications."""
