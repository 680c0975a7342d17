from streamhmm.cli import main

main(prog_name="streamhmm")
