"""Running the web app on a server: uvicorn, its guards, threads and worker processes."""
