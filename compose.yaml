# This has not been built or run by the project. docs/containers.md says what is tested.
x-pptgraph: &pptgraph
  build: .
  env_file: .env
  environment:
    PPTGRAPH_DATABASE_URL: postgresql://pptgraph:${POSTGRES_PASSWORD:?set it in .env}@database/pptgraph
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped

services:
  page:
    <<: *pptgraph
    command: [ui, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:8501:8501"]
    volumes: ["./.streamlit:/home/pptgraph/.streamlit:ro"]

  api:
    <<: *pptgraph
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *pptgraph
    command: [worker]
    # It finishes the calls in flight.
    stop_grace_period: 130s

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: pptgraph
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, pptgraph]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
