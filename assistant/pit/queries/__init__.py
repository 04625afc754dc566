"""What the pit asks of its database: the floor, disputes, searches, reports and exports."""
