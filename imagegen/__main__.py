from imagegen.cli.main import main

main(prog_name="imagegen")
