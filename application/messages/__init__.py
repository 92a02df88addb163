"""Telling people what happened: webhooks, their outbox, reminders and links to Discord."""
