"""The bodies of the workflow's rules: they read files, call the package, and write files.

A job's parameters are named after its rule's inputs, outputs and params: see `dea_ids.workflow.runner`.
"""
