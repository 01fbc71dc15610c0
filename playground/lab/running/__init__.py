"""Getting games played: in batches, on workers, in the foreground or as a job."""
