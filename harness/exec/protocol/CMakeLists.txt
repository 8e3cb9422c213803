# Headers only: the runner shares them, and links nothing of the harness.
