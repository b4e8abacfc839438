import subprocess
import sys

EVERY_KERNEL_IS_READY = """
import sys
import wartable.table.generator, wartable.table.table_file
from wartable.table import kernels
from wartable.table.warm_up import warm_up

print("numba" in sys.modules)
warm_up()
print([name for name in kernels.__all__ if not getattr(kernels, name).signatures])
warm_up(lambda: print("compiling again"))
"""


def test_numba_waits_for_the_warm_up_which_readies_every_kernel_once():
    run = subprocess.run([sys.executable, "-c", EVERY_KERNEL_IS_READY], capture_output=True, text=True, check=True)

    assert run.stdout.splitlines() == ["False", "[]"]
