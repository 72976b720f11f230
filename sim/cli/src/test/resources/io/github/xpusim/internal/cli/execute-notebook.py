"""Executes a notebook in its own folder, and prints the text that its cells gave."""
import asyncio
import sys
from pathlib import Path

import nbformat
from jupyter_client.manager import start_new_async_kernel
from nbclient import NotebookClient

STARTS = 8


async def start(name, folder):
    """Now and then the Java kernel accepts its connections and never answers; only a new one helps."""
    for _ in range(STARTS):
        try:
            return await start_new_async_kernel(startup_timeout=20, kernel_name=name, cwd=folder)
        except RuntimeError as silence:
            print(silence, file=sys.stderr)
    sys.exit(f"the kernel {name} did not answer in {STARTS} starts")


async def execute(notebook, folder):
    manager, connection = await start(notebook.metadata.kernelspec.name, folder)
    try:
        client = NotebookClient(notebook, km=manager, timeout=600)
        client.kc = connection
        await client.async_execute()
    finally:
        connection.stop_channels()
        await manager.shutdown_kernel(now=True)


path = Path(sys.argv[1])
notebook = nbformat.read(path, as_version=4)
nbformat.validate(notebook)
asyncio.run(execute(notebook, str(path.parent)))
for cell in notebook.cells:
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            sys.exit("\n".join(output.traceback))
        print(output.get("text") or output.get("data", {}).get("text/plain", "") + "\n", end="")
