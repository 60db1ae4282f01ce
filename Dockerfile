# This image has not been built by the project. docs/containers.md says what is tested.
FROM python:3.11-slim-bookworm

# LibreOffice draws exact previews and PDFs. The fonts have the widths of Office's own.
RUN apt-get update \
 && apt-get install -y --no-install-recommends libreoffice-impress fontconfig fonts-dejavu-core fonts-liberation \
      fonts-noto-core fonts-noto-cjk fonts-crosextra-carlito fonts-crosextra-caladea \
 && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -rf /source

RUN useradd --create-home pptgraph
USER pptgraph
WORKDIR /home/pptgraph
ENV PPTGRAPH_HOME=/home/pptgraph/data

ENTRYPOINT ["pptgraph"]
CMD ["serve", "--host", "0.0.0.0"]
