# For clusters that deploy with conda: snakemake --sdm conda
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
