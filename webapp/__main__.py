from webapp.command import main

main()
