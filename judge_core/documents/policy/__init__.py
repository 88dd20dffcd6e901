"""The MTR, IPG and JAR: reading them, pairing their translations, and the infractions."""
