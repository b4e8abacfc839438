from tests.table.scenes import BARE, COHERENCY, INCH, in_random_scenes, stand


@in_random_scenes(60)
def test_a_linchpin_is_a_model_whose_loss_makes_more_groups(random):
    spots = [(random.uniform(10, 20), random.uniform(10, 16)) for _ in range(random.randint(1, 9))]
    field, models = stand(BARE, *((INCH, spot) for spot in spots)), list(range(len(spots)))

    def groups(without):
        return len(COHERENCY.groups(field, [model for model in models if model != without]))

    assert COHERENCY.linchpins(field, models) == {model for model in models if groups(model) > groups(None)}
