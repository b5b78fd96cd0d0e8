"""The machine that runs a job's steps, and its programs. All is modelled: nothing runs on the host."""
