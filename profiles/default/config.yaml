# Kept minimal: these keys override those of any --profile.
__use_yte__: true
__definitions__: ["import os, sys"]
? >-
  ?if "SNAKEMAKE_PROFILE" not in os.environ
  and not any(word.startswith(("--profile", "-j", "--jobs")) for word in sys.argv)
: cores: all
scheduler: greedy
# The same command finishes a killed run. The workflow holds a lock of its own, which ends with the process.
rerun-incomplete: true
nolock: true
