# snakemake --profile profiles/slurm all        See docs/cluster.md.
# Threads, memory and run time are on the rules.
executor: slurm
jobs: 50
# The most CPUs that one job, or one group of small jobs, asks for.
cores: 8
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
