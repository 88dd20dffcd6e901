"""The CR, MTR, IPG, JAR and wiki: models, parsers, pairing and editions."""
