ARG cuda
FROM nvidia/cuda:${cuda}-devel-ubuntu22.04
ARG PACKAGE
RUN apt-get update && apt-get install -y $PACKAGE
