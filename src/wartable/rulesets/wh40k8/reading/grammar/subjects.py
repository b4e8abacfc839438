"""Who has an effect, whom it is used against, and the words that join clauses."""

from wartable.rulesets.wh40k8.reading.parts import Link, Needs, Part, Reach, Whom, means, rule

_TARGETING = r"(?:that |if |if it |if <it> is )?(?:target|targeting|attacking|attack)(?: is)?"
_TARGETS = r"(?:enemy )?(?:target|unit|model)"

means(r"(?:for |by |used by |of |from |with |to )?<who>")
means(r"(?:for |by |of |from |with |to )?<who> (?:gain|have)(?= \d\+ invulnerable)")
means(rf"(?:against|{_TARGETING}|if making attack against) (?:this (?=enemy))?<whom>")
means(r"(?:for|of) (?:enemy )?(?:model|unit) (?:attacking|shooting at|that target) <whom>")
means(r"(?:for |on |of |to )?(?:if resolving )?attack(?: with weapon(?= against| by))?")
means(r"(?:for )?attack <who> make")
means(r"eg ap -?\d become ap -\d", Needs("AP modifier"))
means(r"(?:if|on) (?:attacking|attack|shooting|fighting) with <who>|if (?:model|bearer) attack with this weapon")
means(r"if use this profile|for that attack|of that weapon|in addition|furthermore|to (?:roll|result|total)(?= \.)")
means(r"(?:this |it )?do not stack with similar ability", Needs("Ignore wounds"))
means(r"though not if it fell back", Needs("after Advancing"))

means(r"\.", Link.STOP)
means(r"and", Link.AND)
means(r"but|however|(?:that is increased|increasing) to", Link.BUT)
means(r"otherwise|in which case", Link.BUT, Link.OTHERWISE)
means(r"against other target", Link.OTHERWISE)
means(r"opponent", Link.OPPONENT)


@rule(
    rf"(?:against|{_TARGETING}) (?:{_TARGETS} )?(?:that |with )?(cannot |do not have |is not )?<keywords>(?: keyword)?"
)
def _targets_that_have(negated: str, keywords: str) -> list[Part]:
    return [Whom(keywords, bool(negated))]


@rule(r"(?:unless (?:<it> is targeting|<it> target|target is)|target other than) <keywords>(?: unit| model)?")
def _other_targets(keywords: str) -> list[Part]:
    return [Whom(keywords, negated=True)]


@rule(r"(?:that is |that |if it is |if |(if (?:that )?unit is |in unit ))?within <inches> of (?:1 or more )?(<source>)")
def _near_the_bearer(by_unit: str, inches: str, source: str) -> list[Part]:
    return [Reach(inches, source, bool(by_unit))]
