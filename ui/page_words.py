"""Each message that the page words differently from the command line, and the page's words for it.

Those may use the message's own placeholders, `{step}` for the label of its `{state}`, and `{settings}`.
"""

from pptgraph.i18n import Phrase

# None keeps the words, so that the error is only translated.
ERRORS: list[tuple[Phrase, Phrase | None]] = [
    (
        Phrase('I stopped at {state}: {cause} What is finished is kept; then say "retry".'),
        Phrase('I stopped at "{step}": {cause} What is finished is kept; then press Retry.'),
    ),
    (Phrase('Stopped at {state}. Say "continue" to go on.'), Phrase('Stopped at "{step}".')),
    (
        Phrase("the model service refused the key ({detail}). Check OPENAI_API_KEY."),
        Phrase("the model service refused the key ({detail}). Check the key in {settings}."),
    ),
    (
        Phrase("the account of OPENAI_API_KEY has no credit left ({detail}). Top it up or use another key."),
        Phrase("the key's account has no credit left ({detail}). Top it up or use another key."),
    ),
    (Phrase("the model service does not allow this ({detail}). Check what the account may use, and from where."), None),
    (
        Phrase("the service does not know this model or address ({detail}). Check PPTGRAPH_MODEL and OPENAI_BASE_URL."),
        Phrase("the service does not know this model or address ({detail}). Check both in {settings}."),
    ),
    (
        Phrase("the model service cannot be reached ({detail}). Check OPENAI_BASE_URL, the network and any proxy."),
        Phrase("the model service cannot be reached ({detail}). Check the network, and the address in {settings}."),
    ),
    (
        Phrase("the model did not answer in time. Raise PPTGRAPH_TIMEOUT or lower PPTGRAPH_CONCURRENCY."),
        Phrase("the model did not answer in time. Wait a little, or choose a faster model in {settings}."),
    ),
    (
        Phrase("the model service is overloaded or failing ({detail}). Wait a little, or lower PPTGRAPH_CONCURRENCY."),
        Phrase("the model service is overloaded or failing ({detail}). Wait a little."),
    ),
    (Phrase("the model service's limit on calls did not pass ({detail}). Wait, or raise the account's limit."), None),
    (Phrase("even the shortest prompts are too long for the model ({detail}). Give it a larger context."), None),
    (Phrase("the service's content filter refuses the request ({detail}). Reword it, or use another service."), None),
    (
        Phrase("the model service refused the request ({detail}). Check PPTGRAPH_MODEL and PPTGRAPH_PROMPT_TOKENS."),
        Phrase("the model service refused the request ({detail}). Check the model in {settings}."),
    ),
    (
        Phrase("the model kept giving replies that cannot be used ({detail}). A stronger PPTGRAPH_MODEL may help."),
        Phrase("the model kept giving replies that cannot be used ({detail}). A stronger model may help."),
    ),
    (
        Phrase(
            "the run made no progress for longer than PPTGRAPH_STALL_SECONDS. Check that the model service answers."
        ),
        Phrase("the work made no progress for too long. Check that the model service answers."),
    ),
    (Phrase("something went wrong ({detail}). Remove its cause."), None),
    (
        Phrase("{detail}. Check TAVILY_API_KEY and PPTGRAPH_TAVILY_BASE_URL."),
        Phrase("Web search does not work ({detail}). Check its key."),
    ),
    (
        Phrase("{detail}. Check PPTGRAPH_IMAGE_MODEL, PPTGRAPH_IMAGE_BASE_URL and PPTGRAPH_IMAGE_API_KEY."),
        Phrase("No picture could be generated ({detail}). Check the image model, or leave it empty."),
    ),
    (
        Phrase("No model is configured: set {missing} in the environment or in .env."),
        Phrase("No model is connected yet. That is done in {settings}."),
    ),
    (
        Phrase("There is no thread {thread_id}. `pptgraph list` shows those there are."),
        Phrase("There is no such deck."),
    ),
    (
        Phrase("There is no thread {thread_id} with a deck to change. Check its id, or ask for a new deck."),
        Phrase("There is no deck to change yet. Ask for a new one."),
    ),
    (Phrase("Bad thread id {id}: use 1 to 64 letters, digits, '-' and '_'."), Phrase("There is no such deck.")),
    (Phrase("Thread {thread_id} is running: stop it first."), Phrase("This deck is in progress: stop it first.")),
    (Phrase("Thread {thread_id} is being run elsewhere."), Phrase("This deck is in progress elsewhere.")),
    (Phrase("Thread {thread_id} has no finished deck yet."), Phrase("This deck is not finished yet.")),
    (
        Phrase("Thread {thread_id} has no version {number}: its latest is {latest}."),
        Phrase("This deck has no version {number}: its latest is {latest}."),
    ),
    (
        Phrase("Thread {thread_id} was written by a newer pptgraph: upgrade pptgraph."),
        Phrase("This deck was made by a newer pptgraph: upgrade pptgraph."),
    ),
    (
        Phrase("Thread {thread_id} is damaged and cannot be read: restore a backup, or delete it."),
        Phrase("This deck is damaged and cannot be read: restore a backup, or delete it."),
    ),
    (Phrase("A file of thread {thread_id} is not in this database."), Phrase("A file of this deck is missing.")),
    (
        Phrase("A stored file of thread {thread_id} is damaged: use another version, or restore a backup."),
        Phrase("A stored file of this deck is damaged: use another version, or restore a backup."),
    ),
    (
        Phrase(
            "Thread {thread_id} is deleted, but may be readable in the database's files until the next delete. {reason}"
        ),
        Phrase("The deck is deleted, but may be readable in the database's files until the next delete. {reason}"),
    ),
    (
        Phrase("Cannot delete {folder} ({reason}): close its decks, and delete the thread again."),
        Phrase("Cannot delete {folder} ({reason}): close its files, and delete the deck again."),
    ),
    (Phrase("Cannot use the database of PPTGRAPH_DATABASE_URL: {reason}"), Phrase("Cannot use the database: {reason}")),
    (Phrase("Cannot open the database {path} (PPTGRAPH_HOME): {reason}."), Phrase("Cannot use the database: {reason}")),
    (
        Phrase("There is no saved brand {name!r}. `pptgraph brand list` shows those there are."),
        Phrase("There is no saved brand {name}."),
    ),
    (
        Phrase("There is no saved template {name!r}. `pptgraph template list` shows those there are."),
        Phrase("There is no saved template {name}."),
    ),
    (
        Phrase("There is no file or saved template {name!r}. `pptgraph template list` shows the saved ones."),
        Phrase("There is no saved template {name}."),
    ),
    (
        Phrase("set PPTGRAPH_IMAGE_API_KEY, since the chat service's key goes to no other host"),
        Phrase("it needs a key of its own in .env, since the chat service's key goes to no other host"),
    ),
    (Phrase("TAVILY_API_KEY was refused"), Phrase("the search key was refused")),
    (Phrase("the plan of TAVILY_API_KEY is used up"), Phrase("the search plan is used up")),
]

NOTICES: list[tuple[Phrase, Phrase]] = [
    (
        Phrase("No web search (TAVILY_API_KEY is not set)."),
        Phrase("No web search (there is no search key in {settings})."),
    ),
    (
        Phrase("No pictures were generated (PPTGRAPH_IMAGE_MODEL is not set)."),
        Phrase("No pictures were generated (there is no image model in {settings})."),
    ),
    (
        Phrase("No pictures were generated: the chat service has no images API. Set PPTGRAPH_IMAGE_BASE_URL."),
        Phrase("No pictures were generated: the model service makes none."),
    ),
    (
        Phrase("I have no way to make or find a picture (PPTGRAPH_IMAGE_MODEL, TAVILY_API_KEY). Can you attach one?"),
        Phrase("I have no way to make or find a picture. Can you attach one?"),
    ),
    (
        Phrase("Searched but not read, as it is beyond PPTGRAPH_READ_TOKENS: {extent}"),
        Phrase("Searched but not read, as it is more than one deck reads: {extent}"),
    ),
    (
        Phrase('The slide "{title}" is too full for one prompt: raise PPTGRAPH_PROMPT_TOKENS, or cancel.'),
        Phrase('The slide "{title}" holds more than the model can take at once.'),
    ),
    (Phrase("{file}: `pptgraph read` shows {count} more warnings."), Phrase("{file}: {count} more warnings.")),
    (Phrase("Going on from {state}: {label}."), Phrase('Going on from "{step}".')),
]

# Our own words for what a service did. They are ordinary words, so they are translated only in an error's detail.
DETAILS = [
    Phrase("no connection to the proxy"),
    Phrase("no connection"),
    Phrase("the service was silent for longer than the time limit"),
    Phrase("no answer within the time limit"),
    Phrase("the service gave an error"),
    Phrase("the service's content filter stopped the reply"),
    Phrase("the answer is not a list of models"),
    Phrase("not an answer of this API"),
]
