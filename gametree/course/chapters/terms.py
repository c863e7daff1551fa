"""Each short question's own words and units, as patterns. Only those that leave its answer's meaning alone belong."""

NODES = "different|distinct|possible|unique|nodes?|(?:whole |game )?(?:sub)?tree"
LEAVES = f"leaf|leaves|terminal(?: states?| positions?| boards?)?|end (?:nodes|states)|{NODES}"
BOARDS = "positions?|boards?|states?"
ORDER = "nodes?|search|examine[sd]?|visit(?:s|ed)?|goes|start|stops?|(?:breadth|depth|best)[- ]first|hill[- ]climbing"
ROW = "nodes?|labels?|label+ed|row|winners?"
WINS = (
    "wins?|winning|strategy|forces?|forced|always|indeed|(?:by )?(?:going|moving|playing)(?: first)?|move|branch"
    "|because|since|sure|he|she"
)
VALUE = "root|nodes?|position|board|score|points?|minimax|search|evaluation"
MATERIAL = f"pawns?|material|{VALUE}"
SQUARE = "squares?|cell|position|best|move|(?:perfect )?robo|o|plays?|picks?|chooses"
SKIPPED = "leaf|leaves|nodes?|skip(?:s|ped)?|prune[sd]?|cuts?(?: off)?|alpha[- ]?beta|never (?:looks at|examined)"
MOVE = "white(?:['’]s)?|plays?|best|moves?|search"
DEPTH = "depth|pl(?:y|ies|ys)|half[- ]moves|iterations?|levels?|deep|ahead|search|smallest|minimum|at least"
NIM = "rows?|heaps?|piles?|match(?:es)?|(?:i (?:would |should )?)?leave|leaving|left"
FEWEST = "smallest|fewest|minimum|at least"
MOST = "largest|max(?:imum)?|at most|at once|at a time|together"

TERMS = {
    "0": "(?:possible |different |legal |first |opening )*(?:moves?|squares?|choices?|options?|ways?)|x",
    **dict.fromkeys(("1.1", "1.2", "1.4"), f"{ORDER}|goal"),
    "1.3": f"{ORDER}|stuck|dead[- ]end",
    "1.5": f"{NODES}|states?|waiting|frontier|{MOST}",
    "1.6": f"crossings?|trips?|moves?|steps?|times|boat|river|{FEWEST}",
    **dict.fromkeys(("12.1a", "2.1a"), f"{ROW}|iteration 2"),
    **dict.fromkeys(("12.1b", "2.1b"), f"{ROW}|iteration 1"),
    "12.1c": f"(?:an? )?(?:{WINS})|black|(?:to the )?right|white (?:loses|cannot win)",
    "2.1c": f"(?:an? )?(?:{WINS})|white|(?:to the )?left|black (?:loses|cannot win)",
    "2.2": f"{LEAVES}|{BOARDS}|strategy",
    "2.3": f"(?:out )?of (?:the )?27|of them|{LEAVES}|flips?|matter",
    "12.2a": f"iteration 1|{NODES}|{BOARDS}|moves?|child(?:ren)?",
    "12.2b": "(?:first )?terminal node|iterations?|depth|ply|plies|level|moves?|turns?|after",
    "12.2c": NODES,
    "12.2d": f"{LEAVES}|(?:possible |different |finished )?games?",
    "12.2e": f"{LEAVES}|games?|wins?|winning|won",
    "3.1": f"ways?|possibilities|combinations?|sequences?|games?|openings?|{NODES}|{BOARDS}",
    "3.2": "kinds?|types?|classes|different|distinct|unique|openings?|(?:first )?moves?|ways?",
    **dict.fromkeys(("3.3a", "3.3b"), f"{LEAVES}|{BOARDS}|games?"),
    "3.4": f"(?:counting|including|with) (?:the )?root|{NODES}|boards?",
    "4.1": "squares?",
    **dict.fromkeys(("4.2", "4.3"), SQUARE),
    "4.4": f"calls?|function|recursive|minimax|stack|frames?|deep|depth|levels?|{MOST}",
    "4.5": "squares?|moves?",
    "4.6": "rules?|list",
    "5.1a": f"{ROW}|iteration 2",
    "5.1b": f"{ROW}|iteration 1",
    **dict.fromkeys(("5.1c", "8.5"), VALUE),
    "5.2": "features?|letters?",
    "5.3": f"{VALUE}|heuristic|guess",
    "5.4": f"depth 2|{VALUE}",
    "5.5": f"x|whole|{FEWEST}",
    **dict.fromkeys(("6.1", "6.4", "6.8b"), SKIPPED),
    "6.2": "moves?|branch(?:es)?|really|best|both",
    "6.3": f"x|whole|{MOST}",
    "6.5": "tree|reordered",
    "6.6": f"{LEAVES}|examine[sd]|alpha[- ]?beta",
    "6.8a": "leaf|leaves",
    **dict.fromkeys(("7.1", "7.2c", "7.5"), MATERIAL),
    **dict.fromkeys(("7.2a", "7.2b", "7.4", "8.1", "8.3"), MOVE),
    **dict.fromkeys(("7.3a", "8.2"), DEPTH),
    "7.3b": VALUE,
    "8.4": "letters?",
    "9.1": "depth 9|seconds?|secs?|s|search|time|long",
    "9.2": "years?|yrs?|y|after|later|whole|time",
    "9.3": "percentage|(?:of (?:all )?(?:the )?)points|rounded|share|scores?",
    "9.4": "games?|played",
    "9.5": "letters?|levels?",
    "9.6": "black(?:['’]s)?|points?|pts|area|scores?",
    **dict.fromkeys(("10.1", "10.2"), NIM),
    "10.3": "dis[ck]s?|pieces?|stones?|counters?|(?:of )?o(?:['’]?s)?|turn(?:s|ed)(?: over)?|flip(?:s|ped)?",
    "10.4": f"{VALUE}|expected|(?:on )?average",
    "10.5": "chance|probability|p|of (?:getting )?(?:the )?11",
    "10.6": "letters?|methods?",
}
