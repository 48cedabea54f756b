"""Where a sentence may be cut short. In each sample, "|" marks the longest safe start."""

import pytest

from compend.text.truncation import clause_cut, last_resort_cut


def start_of(sentence, lang="en", cut=clause_cut, most=None):
    most = most or len(sentence) - 1
    return sentence[: cut(sentence, lang, lambda start: len(start) <= most)]


@pytest.mark.parametrize(
    "marked",
    [
        "The mill at Orrin will close this spring| because its wheel has rotted.",
        "A gale tore the roof off the school|, injuring two teachers.",
        "The town has bought the old ferry|, which has lain idle for years.",
        "The weir holds back the river| and is feeding two canals.",
        "Ida Marsh, the last keeper of the light, died| on Monday.",
        "After a long trial in Orrin, the jury cleared the miller| on Friday.",
        "The bank has filed a lawsuit| accusing the miller.",
        "Divers pulled a bronze bell| from the bay.",
        "The mayor said on Monday that the bridge had reopened| after engineers tested it.",
        "The line will shut its northern branch after losing its grant|, officials said on Monday.",
        'The judge called the plan "bold, costly and late"|, drawing laughter.',
        "The council has hired a diver| to inspect the weir.",
        "A gale wrecked two barns| that held the harvest.",
        "The miller was arrested| after Bell, the mayor, fled.",
        "A fire killed five lambs|, all newly born.",
        "At least six people were hurt|, police said.",
        "The town has honoured Ida Marsh|, keeper of lights.",
        "The police have opened a criminal inquiry| into the sale.",
        "The keeper Ida Marsh died at the age of 95|, her son announced.",
        "The miller pleaded not guilty| on Friday.",
        "Insurers expect to pay an estimated $7 million| in Orrin.",
    ],
)
def test_a_finished_clause_may_stand_alone(marked):
    assert start_of(marked.replace("|", "")) == marked.partition("|")[0]


@pytest.mark.parametrize(
    "sentence",
    [
        # A source
        "The mayor took bribes from builders, a rival claims.",
        "The mayor took bribes from builders, officials said.",
        "The mayor took bribes from builders, according to a leaked memo.",
        "The mayor will pocket the bribes in May, police said.",
        "The firm will go bankrupt in May, a rival said.",
        "The mayor took bribes from builders, a leaked memo implies.",
        "The firm has cheated its customers for years, critics have long held.",
        '"The mayor took the money," said a clerk.',
        "The miller is guilty of fraud in Orrin, according to a rival.",
        "The singer Ida Marsh died on Monday in Orrin, a fake website announced.",
        "The singer Ida Marsh is dead at 54, a hoax said.",
        "Fifty rebels were killed on Monday near Orrin, military officials said.",
        "Fifty people were killed on Monday by police, officials said.",
        "The miller stole the funds from the club, Bell blurted on Monday from Orrin.",
        "The miller won the election by his own count.",
        "Mayor took bribes from builders: rival",
        # A condition or an exception
        "The drug cured cancer on Monday in a dozen mice.",
        "The drug cured cancer in ferrets.",
        "The vaccine prevented infection in a small pilot study.",
        "The town would have lost its bridge in the flood had the dam burst.",
        "The plant is edible after it has been boiled.",
        "The senator opposed abortion after the twentieth week.",
        "The bank lost its licence for one day.",
        "The mill will close its doors in May, unless a buyer comes forward.",
        "The mill will close its doors in May if the grant is refused.",
        "The mill will close its doors, once the last order has gone.",
        "The council has opened the parks, except the one by the river.",
        "The shop will refund the fee after the goods are returned.",
        "The firm will pay a bonus to those who stay a year.",
        "Our method outperformed the baseline on two of the nine tasks.",
        "The firm has bought a rival, in a deal that still needs approval.",
        "The service is free to members, for the first month.",
        "Tenants may end the lease after giving a month's notice.",
        "The drug shrank the tumours in mice.",
        "Sales fell by a tenth in Peru.",
        "The firm will stop selling vans in Europe.",
        # A negation or a denial
        "The firm dumped oil in the Orrin, but the firm denies it.",
        "The firm dumped oil in the Orrin, a charge that it disputes.",
        "The mayor did not resign because of the audit.",
        "The guards searched the hold on Monday, finding nothing.",
        "The miller won the race on Monday and was then disqualified.",
        # A word that would change its sense
        "The president was shot on Monday by a photographer.",
        "The minister resigned on Monday from his club.",
        "The jury found the miller from Orrin innocent.",
        "The court threw the case against the mayor out.",
        "The bank lost $4 billion in value.",
        "The sea was five degrees below normal.",
        "The storm killed 40 people in Orrin and 300 elsewhere.",
        "The town has talked of Ida Marsh leaving the quay.",
        "The town played host to a fair.",
        # No main verb yet, or an unfinished one
        "The ferry, which was built in 1962, sank.",
        "He said that jailed members of the Orrin band have fled.",
        "Where clerks are idle, have no desks and meet rarely, they doze.",
        "A gale is counted severe if it reaches force nine on the scale.",
        "A map released on Monday by the council shows the flooded streets.",
        "The man arrested in Orrin on Monday, a baker, has confessed.",
        "The mayor said on Monday that the bridge, a ruin, was safe.",
        "The council urged the owners on Monday to sell.",
        "The board declared the outbreak, a fever, to be over.",
        "The members voted, 50 to 41, against the ban.",
        "The mill closed two days after the flood.",
        # A quotation, a bracket or a question
        'The sign read "the mill has closed, leaving ten idle".',
        "The mill closed (its wheel broke, injuring two).",
        "Has the mill closed its doors, leaving ten idle?",
    ],
)
def test_no_cut_changes_what_is_said(sentence):
    assert start_of(sentence) == ""


@pytest.mark.parametrize(
    "marked",
    [
        "町は五月に古い橋を撤去し|、新しい橋の工事を始めた。",
        "町は五月に古い橋を撤去|、新しい橋の工事を始めた。",
        "橋が落ちて三人がけがをした事故|で、県警は役場を捜索した。",
        "町が古い橋を撤去していた|ことが分かった。",
        "|町は予算を福祉、教育に回した。",
        "|町長が現金を受け取った事件で、地裁は無罪を言い渡した。",
        "|新薬はがんを消し、マウスの寿命を延ばした。",
        "|町長は書類を捨て、記録を消させた。",
        "|町は五月に古い橋を撤去し、新しい橋を架けなかった。",
        "|町は五月に古い橋を撤去し、新しい橋を架ける予定だ。",
        "|町長は業者から現金を受け取り、便宜を図ったと対立候補は述べた。",
        "|町長が業者から現金を受け取り、便宜を図った疑いが浮上した。",
        "|男が店に押し入り、現金を奪った事件を警察が調べている。",
        "|町は住民の要望に対し、新しい橋の工事を始めた。",
        "|町は「橋が壊れ、道も消えた」という看板を立てた。",
    ],
)
def test_a_japanese_clause_stands_only_if_the_ending_does_not_reach_back(marked):
    assert start_of(marked.replace("|", ""), "ja") == marked.partition("|")[0]


def test_no_cut_is_taken_to_be_safe_in_a_language_with_no_grammar():
    assert start_of("Der Bürgermeister nahm das Geld, behauptet ein Rivale.", "de") == ""


@pytest.mark.parametrize(
    ("marked", "lang", "most"),
    [
        ("The mayor of Orrin| took bribes from two builders, a rival claims.", "en", 45),
        ("The old mill| will close its doors to all visitors unless it is sold.", "en", 45),
        ("The mayor opened a bridge| of pale Orrin Valley stone.", "en", 42),
        ("Mayor| Took Bribes From Builders In Orrin, Rival Claims", "en", 35),
        ("Singer Ida Marsh| dead at 54 after crash, hoax says", "en", 35),
        ("New drug| cures cancer of the liver in mice", "en", 30),
        ("北町新聞によると、町長は現金|を受け取ったと対立候補は主張している。", "ja", 21),
        ("北町の町長は業者から現金|を受け取ったと対立候補は主張している。", "ja", 19),
    ],
)
def test_the_last_resort_ends_on_a_noun_and_asserts_nothing_that_is_taken_back(marked, lang, most):
    found = start_of(marked.replace("|", ""), lang, last_resort_cut, most)
    assert found == marked.partition("|")[0]
