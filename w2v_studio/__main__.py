from w2v_studio.cli.main import main

main()
