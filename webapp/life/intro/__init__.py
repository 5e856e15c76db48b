"""Life for someone who has never heard of it: boards that show the rules, and challenges."""
