"""What the neural systems share. Only `extra` can be imported without the extra `deep`."""
