"""What dodo says without a model, in English and Chinese."""

_PHRASES = {
    # States
    "INIT": ("Reading your request", "理解需求"),
    "REQUIREMENT": ("Settling the brief", "确认要求"),
    "SEARCH": ("Researching", "检索资料"),
    "SCHEMA": ("Shaping the storyline", "梳理主线"),
    "OUTLINE": ("Outlining the chapters", "编排大纲"),
    "CONTENT": ("Writing the slides", "撰写页面"),
    "RENDER": ("Laying out the deck", "排版生成"),
    # Asking
    "ask": ("Before I start, please tell me:", "开始之前，请告诉我："),
    "ask.topic": ("What is the deck about?", "主题是什么？"),
    "ask.slides": ("How many slides?", "需要多少页？"),
    "ask.style": ("In what style?", "想要什么风格？"),
    "ask.audience": ("Who is the audience?", "讲给谁听？"),
    "ask.suggestion": (" I suggest: {value}", "建议：{value}"),
    "ask.accept": ('Say "you decide" to take my suggestions.', "回复“你看着办”即可采用这些建议。"),
    "accept": ("you decide", "你看着办"),
    "continue": ("continue", "继续"),
    "default.style": ("business", "商务简洁"),
    "default.audience": ("a general audience", "普通听众"),
    "too_many": ("I can make at most {limit} slides in one deck.", "一份 PPT 最多 {limit} 页。"),
    "no_topic": (
        "The request names no topic: say what the deck should be about.",
        "请求里没有主题：请说明这份 PPT 要讲什么。",
    ),
    # Replies
    "hello": (
        "I am dodo. Tell me in one sentence what deck you need, and I will research, write and lay it out.",
        "我是豆豆。用一句话告诉我你需要什么 PPT，我来查资料、写内容并排版。",
    ),
    "welcome": ("You are welcome.", "不客气。"),
    "nothing_to_continue": (
        "There is nothing to continue yet. Tell me what deck you need.",
        "现在还没有可以继续的任务。告诉我你需要什么 PPT 吧。",
    ),
    "finished": ("This deck is finished. What would you like to change?", "这份 PPT 已经完成了。你想修改什么？"),
    "cannot_modify": (
        'I cannot change a finished deck. Edit the file itself, or say "start over" with the change you want.',
        "我还不能修改已完成的 PPT。你可以直接编辑文件，或者说“重新生成”并附上新的要求。",
    ),
    "resuming": ("Going on from {state}: {label}.", "从 {state}（{label}）继续。"),
    "instruction_kept": (
        " Your instruction applies to the slides not yet written.",
        "你的补充要求会用于尚未写好的页面。",
    ),
    "running": ("In progress: {label}.", "正在进行：{label}。"),
    "queued": ("Waiting for a worker.", "正在排队等待。"),
    "stopping": (
        "Stopping: the calls in flight are finishing, and will be kept.",
        "正在停止：进行中的调用完成后会保存下来。",
    ),
    "stopped": ('Stopped at {state}. Say "continue" to go on.', "已停在 {state}。说“继续”即可接着生成。"),
    "success": (
        '"{title}" is ready: {slides} slides with speaker notes.',
        "《{title}》已完成：共 {slides} 页，附演讲备注。",
    ),
    # What was left out
    "search.off": (
        "Web search was switched off, so the deck cites no sources.",
        "已关闭联网搜索，本 PPT 没有引用资料来源。",
    ),
    "search.no_key": (
        "No web search (TAVILY_API_KEY is not set), so the deck cites no sources.",
        "未联网搜索（没有设置 TAVILY_API_KEY），本 PPT 没有引用资料来源。",
    ),
    "search.failed": (
        "Web search failed ({detail}), so the deck cites no sources.",
        "联网搜索失败（{detail}），本 PPT 没有引用资料来源。",
    ),
    "search.empty": (
        "Web search found nothing, so the deck cites no sources.",
        "联网搜索没有结果，本 PPT 没有引用资料来源。",
    ),
    "search.partly": (
        "{failed} of {total} web searches failed ({detail}).",
        "{total} 次联网搜索中有 {failed} 次失败（{detail}）。",
    ),
    "pictures.off": ("Pictures were switched off.", "已关闭配图。"),
    "pictures.no_model": (
        "No pictures were generated (PPTGRAPH_IMAGE_MODEL is not set).",
        "没有生成图片（未设置 PPTGRAPH_IMAGE_MODEL）。",
    ),
    "pictures.failed": ("The image service failed ({detail}).", "图片服务出错（{detail}）。"),
    "pictures.found": (
        "Slide {numbers}: the picture is from web search. Check its licence before you publish.",
        "第 {numbers} 页的图片来自联网搜索，公开使用前请确认授权。",
    ),
    "pictures.missing": (
        "Slide {numbers}: no picture, laid out without one.",
        "第 {numbers} 页没有配图，已改用无图版式。",
    ),
    "trimmed": (
        "Slide {numbers}: some text did not fit and stands in full in the notes.",
        "第 {numbers} 页的部分文字放不下，完整内容已移到备注。",
    ),
    # Failure
    "failed": (
        'I stopped at {state}: {cause} What is finished is kept; then say "retry".',
        "在 {state} 阶段中断：{cause}已完成的部分都已保存，处理后说“重试”即可。",
    ),
    "cause.key": (
        "the model service refused the key. Check OPENAI_API_KEY.",
        "模型服务拒绝了密钥，请检查 OPENAI_API_KEY。",
    ),
    "cause.quota": (
        "the account of OPENAI_API_KEY has no credit left. Top it up or use another key.",
        "OPENAI_API_KEY 所属账户的额度已用完，请充值或更换密钥。",
    ),
    "cause.model": (
        "the service does not know this model or address. Check PPTGRAPH_MODEL and OPENAI_BASE_URL.",
        "服务找不到这个模型或地址，请检查 PPTGRAPH_MODEL 和 OPENAI_BASE_URL。",
    ),
    "cause.unreachable": (
        "the model service cannot be reached. Check OPENAI_BASE_URL and the network.",
        "连不上模型服务，请检查 OPENAI_BASE_URL 和网络。",
    ),
    "cause.timeout": (
        "the model did not answer in time. Raise PPTGRAPH_TIMEOUT or lower PPTGRAPH_CONCURRENCY.",
        "模型响应超时，请调大 PPTGRAPH_TIMEOUT 或调小 PPTGRAPH_CONCURRENCY。",
    ),
    "cause.busy": (
        "the model service is overloaded or failing. Wait a little, or lower PPTGRAPH_CONCURRENCY.",
        "模型服务繁忙或出错，请稍等片刻，或调小 PPTGRAPH_CONCURRENCY。",
    ),
    "cause.refused": (
        "the model service refused the request ({detail}). Check PPTGRAPH_MODEL and PPTGRAPH_PROMPT_TOKENS.",
        "模型服务拒绝了请求（{detail}），请检查 PPTGRAPH_MODEL 和 PPTGRAPH_PROMPT_TOKENS。",
    ),
    "cause.reply": (
        "the model kept giving replies that cannot be used ({detail}). A stronger PPTGRAPH_MODEL may help.",
        "模型多次返回无法使用的内容（{detail}），可以换一个更强的 PPTGRAPH_MODEL。",
    ),
    "cause.stalled": (
        "the run made no progress for longer than PPTGRAPH_STALL_SECONDS. Check that the model service answers.",
        "任务停滞的时间超过了 PPTGRAPH_STALL_SECONDS，请检查模型服务是否正常响应。",
    ),
    "cause.input": ("{detail}", "{detail}"),
    "cause.unexpected": ("something went wrong ({detail}). Remove its cause.", "出现了意外错误（{detail}）。"),
    # The page
    "page.tagline": (
        "One sentence in, a deck out: researched, written and fully editable.",
        "一句话生成 PPT：查资料、写内容、排好版，全部可编辑。",
    ),
    "page.input": ("Describe the deck you need", "描述你需要的 PPT"),
    "page.answer": ("Your answer", "你的回答"),
    "page.accept": ("Use the suggestions", "采用建议"),
    "page.continue": ("Continue", "继续"),
    "page.stop": ("Stop", "停止"),
    "page.retry": ("Retry", "重试"),
    "page.download": ("Download the deck", "下载 PPT"),
    "page.new": ("New deck", "新建 PPT"),
    "page.slides": ("{done} of {total} slides", "已完成 {done} / {total} 页"),
    "page.trail": ("Steps and technical error", "执行步骤与技术错误"),
    "page.example.1": (
        "12 slides on solid-state batteries for investors, dark style",
        "帮我生成一份关于人工智能的PPT",
    ),
    "page.example.2": ("A short talk on the history of coffee", "10页新能源汽车出海分析，商务风，给管理层看"),
}


def phrase(language: str, key: str, **values: object) -> str:
    return _PHRASES[key][language.startswith("zh")].format(**values)
