# Kept minimal: these keys override those of any --profile.
cores: all
scheduler: greedy
# The same command finishes a killed run. The workflow holds a lock of its own, which ends with the process.
rerun-incomplete: true
nolock: true
