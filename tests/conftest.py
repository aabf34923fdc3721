from hypothesis import settings

# The same examples on every run and every machine, however slow.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
