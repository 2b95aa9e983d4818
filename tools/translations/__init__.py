"""Keeping the catalogues under ``locale/`` in step with the English."""
