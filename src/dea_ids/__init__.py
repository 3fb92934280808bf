"""Cross-domain network intrusion detection."""
