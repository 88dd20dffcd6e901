"""The Comprehensive Rules: parsing, the lineage of rules across editions, and pairing with the Chinese."""
