"""The folder that a user opens in the workshop: its files, what they hold, and unsaved drafts."""
