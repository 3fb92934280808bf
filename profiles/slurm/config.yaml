# snakemake --profile profiles/slurm all        See docs/cluster.md.
# Threads, memory and run time are on the rules.
__use_yte__: true
__definitions__: ["import re, subprocess"]
executor: slurm
jobs: 50
# The most CPUs that a job or a group asks for: 8, unless the default partition's nodes have fewer.
cores: >-
  ?min([8, *map(int, re.findall(r"\* (\d+)", subprocess.getoutput("sinfo --noheader --format='%P %c'")))])
local-cores: 1
latency-wait: 60
# sacct needs an accounting database, and without one Snakemake would wait for ever.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 10

# Jobs of a few seconds share a submission.
groups:
  simulate: demo
  evaluate: evaluations
  drift_table: tables
  metrics_table: tables
  fewshot_table: tables
  literature_table: tables
  graph_figure: tables
  export_tables: tables
group-components:
  demo: 4
  evaluations: 8
  tables: 32
