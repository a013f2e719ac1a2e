"""Running the app: its processes, its health and its backups."""
