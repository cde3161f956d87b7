"""What lies on the table, with the queries and changes that rules and cards share."""
