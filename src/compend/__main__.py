from compend.cli import main

main()
