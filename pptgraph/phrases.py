"""What dodo says without a model, in English and Chinese."""

from collections.abc import Mapping
from typing import Any

_PHRASES = {
    # States
    "INIT": ("Reading your request", "理解需求"),
    "REQUIREMENT": ("Settling the brief", "确认要求"),
    "SEARCH": ("Researching", "检索资料"),
    "SCHEMA": ("Shaping the storyline", "梳理主线"),
    "OUTLINE": ("Outlining the chapters", "编排大纲"),
    "CONTENT": ("Writing the slides", "撰写页面"),
    "RENDER": ("Laying out the deck", "排版生成"),
    "REVIEW": ("Reviewing the outline", "确认大纲"),
    "EDIT": ("Working out the change", "理解修改要求"),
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
    "resuming": ("Going on from {state}: {label}.", "从 {state}（{label}）继续。"),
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
    "instruction_kept": (" Your instruction will be applied.", "你的补充要求也会一并处理。"),
    "first_version": ("First draft", "初稿"),
    "edited": ("Version {number} is ready: {summary}", "第 {number} 版已完成：{summary}"),
    "usage": (
        "Model calls: {calls}, tokens: {tokens}, searches: {searches}, pictures: {pictures}, {seconds:.0f} s",
        "模型调用 {calls} 次，{tokens} tokens，搜索 {searches} 次，生成图片 {pictures} 张，用时 {seconds:.0f} 秒",
    ),
    "layouts": ("Layouts used from {name}: {layouts}", "采用了模板 {name} 的这些版式：{layouts}"),
    "files.late": (
        "The research is done, so these files are not used. Attach them to a change once the deck is finished.",
        "资料已整理完毕，这些文件暂未使用。PPT 完成后，可以在修改时再附上。",
    ),
    # Review and edits
    "review.intro": ("Here is the outline:", "大纲如下："),
    "review.how": ('Say "ok" to write it, or tell me what to change.', "回复“可以”就开始撰写，也可以告诉我要改哪里。"),
    "review.edited": ("Write it with this outline.", "按这份大纲撰写。"),
    "review.no_undo": ("An outline has no undo: tell me what to change back.", "大纲不能撤销，请告诉我要改回什么。"),
    "edit.restore_alone": (
        "Undo or restore first, and then tell me what else to change.",
        "请先单独撤销或恢复，再告诉我还要改什么。",
    ),
    "edit.asked": ("{question}", "{question}"),
    "edit.what": ("What exactly should change, and on which slide?", "具体要改哪一页、改成什么样？"),
    "edit.which": ("Which slide do you mean?", "你指的是哪一页？"),
    "edit.no_slide": (
        "There is no slide {number}: the deck has {count}. Which one do you mean?",
        "这份 PPT 共 {count} 页，没有第 {number} 页。你指的是哪一页？",
    ),
    "edit.no_text": (
        'I cannot find "{text}" there. Which words should change?',
        "没有找到“{text}”。要改的是哪几个字？",
    ),
    "edit.count": (
        "A deck has 1 to {limit} slides. What should I do instead?",
        "一份 PPT 应有 1 到 {limit} 页。你想怎么调整？",
    ),
    "edit.kind": (
        "A {kind} slide cannot become another kind. Shall I add a slide instead?",
        "这一页（{kind}）不能换成其他版式。要不要另加一页？",
    ),
    "edit.language": ("Into which language?", "要翻译成哪种语言？"),
    "edit.theme": ("Which of these do you want: {names}?", "你想用哪一个：{names}？"),
    "edit.no_pictures": (
        "I have no way to make or find a picture (PPTGRAPH_IMAGE_MODEL, TAVILY_API_KEY). Can you attach one?",
        "现在无法生成或搜索图片（PPTGRAPH_IMAGE_MODEL、TAVILY_API_KEY）。你能上传一张吗？",
    ),
    "edit.no_undo": (
        "There is no change to undo. What would you like to change?",
        "还没有可以撤销的修改。你想改什么？",
    ),
    "edit.no_version": (
        "There are versions 1 to {count}. Which one do you want?",
        "现有第 1 到第 {count} 版。你想恢复哪一版？",
    ),
    "edit.restored": ("Back to version {number}", "恢复到第 {number} 版"),
    "edit.dropped": (
        "I have dropped the unfinished change. The deck is as it was.",
        "已放弃未完成的修改，PPT 保持原样。",
    ),
    "edit.undo": ("undo", "撤销"),
    "edit.restore": ("restore version {number}", "恢复到第 {number} 版"),
    "edit.look": ('Use the theme "{name}"', "换成主题“{name}”"),
    "edit.slide": ("Slide {number}: {text}", "第 {number} 页：{text}"),
    # Kinds
    "kind.cover": ("cover", "封面"),
    "kind.agenda": ("agenda", "目录"),
    "kind.section": ("section", "章节页"),
    "kind.closing": ("conclusion", "结论"),
    "kind.sources": ("sources", "资料来源"),
    "kind.bullets": ("bullets", "要点"),
    "kind.numbered": ("numbered list", "编号列表"),
    "kind.cards": ("cards", "卡片"),
    "kind.numbers": ("big numbers", "关键数字"),
    "kind.chart": ("chart", "图表"),
    "kind.table": ("table", "表格"),
    "kind.comparison": ("comparison", "对比"),
    "kind.timeline": ("timeline", "时间线"),
    "kind.process": ("process", "流程"),
    "kind.matrix": ("matrix", "矩阵"),
    "kind.funnel": ("funnel", "漏斗"),
    "kind.quote": ("quote", "引言"),
    "kind.picture": ("picture with text", "图文"),
    "kind.full_picture": ("full picture", "整页图片"),
    # What was left out
    "search.off": ("Web search was switched off.", "已关闭联网搜索。"),
    "search.no_key": ("No web search (TAVILY_API_KEY is not set).", "未联网搜索（没有设置 TAVILY_API_KEY）。"),
    "search.failed": ("Web search failed ({detail}).", "联网搜索失败（{detail}）。"),
    "search.empty": ("Web search found nothing.", "联网搜索没有结果。"),
    "tables.failed": ("A table could not be analysed ({detail}).", "有一张表格未能分析（{detail}）。"),
    "unchecked": (
        "The deck has no sources, so its figures are not checked and its charts are labelled illustrative.",
        "本 PPT 没有资料来源，数字未经核对，图表已标注为示意数据。",
    ),
    "unverified": (
        "Slide {number}: unverified, and marked with †: {figures}",
        "第 {number} 页有未核实的数字，已用 † 标出：{figures}",
    ),
    "pictures.missing": ("Slide {numbers}: no picture could be made or found.", "第 {numbers} 页未能生成或找到配图。"),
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
    "cause.limited": (
        "the model service limits the rate of calls. Wait a little, or lower PPTGRAPH_CONCURRENCY.",
        "模型服务限制了调用频率，请稍等片刻，或调小 PPTGRAPH_CONCURRENCY。",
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
    # The doctor
    "doctor.database": ("The database answers.", "数据库正常。"),
    "doctor.chat": ("The model answers (output mode: {mode}).", "模型连接正常（输出模式：{mode}）。"),
    "doctor.search": ("Web search works.", "联网搜索正常。"),
    "doctor.pictures": ("Pictures can be generated.", "图片生成正常。"),
    "doctor.search.failed": (
        "{detail}. Check TAVILY_API_KEY and PPTGRAPH_TAVILY_BASE_URL.",
        "搜索失败（{detail}），请检查 TAVILY_API_KEY 和 PPTGRAPH_TAVILY_BASE_URL。",
    ),
    "doctor.pictures.failed": (
        "{detail}. Check PPTGRAPH_IMAGE_MODEL, PPTGRAPH_IMAGE_BASE_URL and PPTGRAPH_IMAGE_API_KEY.",
        "图片生成失败（{detail}），请检查 PPTGRAPH_IMAGE_MODEL 及其地址和密钥。",
    ),
    "doctor.pictures.off": ("PPTGRAPH_IMAGE_MODEL is not set.", "未设置 PPTGRAPH_IMAGE_MODEL。"),
    "doctor.office": ("LibreOffice is installed.", "已安装 LibreOffice。"),
    "doctor.office.off": (
        "Install LibreOffice for PDF and for exact previews.",
        "安装 LibreOffice 后可导出 PDF 并精确预览。",
    ),
}


def phrase(language: str, key: str, **values: object) -> str:
    return _PHRASES[key][language.startswith("zh")].format(**values)


def usage_line(language: str, usage: Mapping[str, Any]) -> str:
    """Some services do not report tokens."""
    tokens = usage["tokens_in"] + usage["tokens_out"]
    return phrase(language, "usage", tokens=f"{tokens:,}" if tokens or not usage["calls"] else "?", **usage)
