import tablee.testing


class TestSpringTide(tablee.testing.GameContract):
    game_name = "spring-tide"


class TestItsKernel(tablee.testing.KernelContract):
    game_name = "spring-tide"
