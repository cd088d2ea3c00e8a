import pytest

from tests.rig.desktop import Camera, Microphone, Program


@pytest.fixture
def camera(tmp_path):
    return Camera(tmp_path)


@pytest.fixture
def microphone(environment):
    recorder = Microphone(environment)
    yield recorder
    recorder.close()


@pytest.fixture
def start(environment, camera, tmp_path, auto):
    """Starts the program. `auto` is asked for so that the kernels are compiled before anything waits on them."""
    programs = []

    def start(*arguments, settings=None, variables=None):
        variables = environment | camera.environment | (variables or {})
        programs.append(Program(variables, tmp_path, *arguments, settings=settings))
        programs[-1].focus()
        return programs[-1]

    yield start
    assert [program.close() for program in programs] == [0] * len(programs)
