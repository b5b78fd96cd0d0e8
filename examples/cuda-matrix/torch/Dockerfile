ARG BASE
FROM ${BASE}

# This version exists for every base, and on some the step still ends in `exit code: 100`.
RUN apt-get update && \
    apt-get install -y libcudnn9-dev-cuda-12=9.1.0.70-1
