"""Life between sorties: downtime, tables and what they bring."""
