from termreview.cli import main

main()
