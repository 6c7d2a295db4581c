"""Live play under load, beside a stock echo consumer on the same Daphne."""
