from pokertables.cli.app import main

main()
