from dea_ids.cli import main

main()
