<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Translated by a language model. -->
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
<name>W2V Studio</name>
<message><source>Passed over, since the model lacks them: {items}.</source><translation>模型中没有这些词，已略过：{items}。</translation></message>
<message><source>Once</source><translation>1 次</translation></message>
<message><source>{count:,} times</source><translation>{count:,} 次</translation></message>
<message><source>1 document</source><translation>1 篇文档</translation></message>
<message><source>{documents:,} documents</source><translation>{documents:,} 篇文档</translation></message>
<message><source>{first}{times} in {where}</source><translation>{first}{times}，见于 {where}</translation></message>
<message><source>Not in the text</source><translation>文本中没有</translation></message>
<message><source>Search for 1 to {most} characters.</source><translation>请搜索 1 到 {most} 个字符。</translation></message>
<message><source>The first </source><translation>前 </translation></message>
<message><source>{name} needs {fewest} words and 2 dimensions.</source><translation>{name} 至少需要 {fewest} 个词和 2 个维度。</translation></message>
<message><source>t-SNE takes up to {core_words:,} words: isolate a selection.</source><translation>t-SNE 最多处理 {core_words:,} 个词：请先单独显示一部分。</translation></message>
<message><source>These vectors are still zero.</source><translation>这些向量仍然是零。</translation></message>
<message><source>component {n}: {share:.1%} of the variance</source><translation>主成分 {n}：占方差的 {share:.1%}</translation></message>
<message><source>Type a query for each axis.</source><translation>请为每条轴输入一个查询。</translation></message>
<message><source>These vectors have only {dim} principal components.</source><translation>这些向量只有 {dim} 个主成分。</translation></message>
<message><source>Query axes</source><translation>查询轴</translation></message>
<message><source>all {wanted:,}</source><translation>全部 {wanted:,}</translation></message>
<message><source>{wanted:,} chosen</source><translation>选定的 {wanted:,}</translation></message>
<message><source>, fitted to {fitted:,}</source><translation>，依据其中 {fitted:,} 个拟合</translation></message>
<message><source>A map has two components, and two axes that are each a query.</source><translation>地图需要两个主成分，以及各为一个查询的两条轴。</translation></message>
<message><source>Principal components count from 1.</source><translation>主成分从 1 开始编号。</translation></message>
<message><source>{name} of {which} words</source><translation>{which} 个词的 {name}</translation></message>
<message><source>{name} of the first {shown:,} of {wanted:,} words</source><translation>{wanted:,} 个词中前 {shown:,} 个的 {name}</translation></message>
<message><source>under 1%</source><translation>不足 1%</translation></message>
<message><source>It keeps {share} of each word's {neighbours} nearest neighbours</source><translation>每个词的 {neighbours} 个最近邻保留了 {share}</translation></message>
<message><source>{name} is {value}. Choose from {low} to {high}.</source><translation>{name} 为 {value}。请在 {low} 到 {high} 之间选择。</translation></message>
<message><source>A search takes up to {most} characters, and counted repeats up to 99, unnested.</source><translation>搜索最多 {most} 个字符，计数重复最多 99 次，且不能嵌套。</translation></message>
<message><source>This is no pattern: {error}.</source><translation>这不是有效的正则表达式：{error}。</translation></message>
<message><source>This pattern takes too long. Make it simpler.</source><translation>这个正则表达式耗时太长，请简化。</translation></message>
<message><source>Ask for 2 to {most} groups, not {count}.</source><translation>组数应为 2 到 {most}，而不是 {count}。</translation></message>
<message><source>“{word}” stands {count:,} time(s) in the text, too few for {groups} groups.</source><translation>“{word}”在文本中出现 {count:,} 次，不足以分成 {groups} 组。</translation></message>
<message><source>damaged or cut short ({error})</source><translation>已损坏或不完整（{error}）</translation></message>
<message><source>it needs more memory than there is</source><translation>所需内存超过现有内存</translation></message>
<message><source>it expands to more than {most} times its size, which is the limit. If it is sound, unpack it</source><translation>解压后超过原大小的 {most} 倍，已达上限。如果文件没有问题，请先解压</translation></message>
<message><source>it holds no words</source><translation>其中没有词</translation></message>
<message><source>Cannot write to the cache at {folder}: {strerror}. Free some space, or set W2V_STUDIO_CACHE to another folder.</source><translation>无法写入位于 {folder} 的缓存：{strerror}。请释放空间，或把 W2V_STUDIO_CACHE 设为别的文件夹。</translation></message>
<message><source>{count:,} documents, {tokens:,} tokens, {kept_words:,} of {distinct:,} distinct words kept</source><translation>{count:,} 篇文档，{tokens:,} 个词次，{distinct:,} 个不同的词中保留 {kept_words:,} 个</translation></message>
<message><source>{name} has {count:,} tokens and {distinct:,} distinct words</source><translation>{name} 有 {count:,} 个词次、{distinct:,} 个不同的词</translation></message>
<message><source>exact repeat(s) of a document</source><translation>篇完全重复的文档</translation></message>
<message><source>document(s) by their labels</source><translation>篇不符合标签的文档</translation></message>
<message><source>dropped {count:,} {what}</source><translation>已去掉 {count:,} {what}</translation></message>
<message><source>{found}, and {kept_words} of them reach the minimum count of {min_count:,}. Lower it to {counts:,} or less, or add more text.</source><translation>{found}，其中 {kept_words} 个达到最低词频 {min_count:,}。请把它降到 {counts:,} 或更低，或者增加文本。</translation></message>
<message><source>{found}. Training needs at least {fewest} different words: add more text.</source><translation>{found}。训练至少需要 {fewest} 个不同的词：请增加文本。</translation></message>
<message><source>{found}, but the vocabulary is capped at {kept_words}. Raise the cap.</source><translation>{found}，但词表上限为 {kept_words}。请提高上限。</translation></message>
<message><source>none</source><translation>无</translation></message>
<message><source>Pasted text</source><translation>粘贴的文本</translation></message>
<message><source>{name} and {count:,} more</source><translation>{name} 及另外 {count:,} 项</translation></message>
<message><source>hidden or made by the system</source><translation>隐藏文件或系统文件</translation></message>
<message><source>not a text document</source><translation>不是文本文档</translation></message>
<message><source>not a regular file</source><translation>不是普通文件</translation></message>
<message><source>There is no file or folder at {path!r}.</source><translation>{path!r} 处没有文件或文件夹。</translation></message>
<message><source>{given} holds more than {max_files:,} files, which is the limit.</source><translation>{given} 中的文件超过 {max_files:,} 个，已达上限。</translation></message>
<message><source>none of its columns holds words. Choose one of: {items}</source><translation>没有一列含有词语。请从中选择：{items}</translation></message>
<message><source>it has no column “{name}”. Its columns are: {items}</source><translation>没有名为“{name}”的列。现有的列：{items}</translation></message>
<message><source>{damaged:,} damaged or undecodable character(s) left out. If words look wrong, choose another encoding than {encoding}.</source><translation>已略去 {damaged:,} 个损坏或无法解码的字符。如果文字显示有误，请改选 {encoding} 以外的编码。</translation></message>
<message><source>not text ({kind})</source><translation>不是文本（{kind}）</translation></message>
<message><source>read as {encoding}, which is a guess. If words look wrong, choose the encoding.</source><translation>已按 {encoding} 读取，这是推测。如果文字显示有误，请手动选择编码。</translation></message>
<message><source>it has more than {limit:,} characters, the limit for its kind. Split it</source><translation>超过此类文件 {limit:,} 个字符的上限。请拆分</translation></message>
<message><source>it has a line of more than {most:,} characters, the limit</source><translation>有一行超过 {most:,} 个字符的上限</translation></message>
<message><source>it is not {encoding} ({error})</source><translation>不是 {encoding} 编码（{error}）</translation></message>
<message><source>{mended:,} row(s) have a stray quotation mark, and were read as they stand</source><translation>{mended:,} 行含有多余的引号，已按原样读取</translation></message>
<message><source>it is nested more than {deepest} deep, the limit</source><translation>嵌套超过 {deepest} 层的上限</translation></message>
<message><source>its records have {count:,} different keys; the limits are 1 and {most_keys:,}</source><translation>记录中有 {count:,} 个不同的键；允许 1 到 {most_keys:,} 个</translation></message>
<message><source>not read, since the first {rows:,} records lack them: {items}</source><translation>前 {rows:,} 条记录中没有，因此未读取：{items}</translation></message>
<message><source>{bad:,} line(s) are not JSON and were left out; the first is line {first_bad:,}</source><translation>{bad:,} 行不是 JSON，已略去；第一处在第 {first_bad:,} 行</translation></message>
<message><source>not valid JSON, or cut short (line {lineno:,}: {msg})</source><translation>不是有效的 JSON，或不完整（第 {lineno:,} 行：{msg}）</translation></message>
<message><source>it is locked with a password. Save a copy without one</source><translation>文件有密码保护。请另存一份不带密码的副本</translation></message>
<message><source>it is empty</source><translation>文件是空的</translation></message>
<message><source>it holds more than {most:g} GB, the limit. Save it as text or CSV</source><translation>超过 {most:g} GB 的上限。请另存为文本或 CSV</translation></message>
<message><source>a PDF with no text, probably a scan. Run text recognition (OCR) on it first</source><translation>这个 PDF 没有文字，可能是扫描件。请先做文字识别（OCR）</translation></message>
<message><source>{blank:,} of its {count:,} pages have no text, and may be scans</source><translation>{count:,} 页中有 {blank:,} 页没有文字，可能是扫描件</translation></message>
<message><source>a damaged or cut-short PDF</source><translation>PDF 已损坏或不完整</translation></message>
<message><source>Save it as .docx</source><translation>请另存为 .docx</translation></message>
<message><source>Save it as PDF</source><translation>请另存为 PDF</translation></message>
<message><source>Save it as CSV</source><translation>请另存为 CSV</translation></message>
<message><source>Unpack it first</source><translation>请先解压</translation></message>
<message><source>{suffix} is not read here. {advice}</source><translation>不支持 {suffix}。{advice}</translation></message>
<message><source>it is a model that was saved without its text</source><translation>这个模型保存时没有附带文本</translation></message>
<message><source>it has no sheet “{wanted}”. Its sheets are: {items}</source><translation>没有名为“{wanted}”的工作表。现有的工作表：{items}</translation></message>
<message><source>it has no sheets</source><translation>其中没有工作表</translation></message>
<message><source>read the sheet “{name}”. Not read: {items}</source><translation>已读取工作表“{name}”。未读取：{items}</translation></message>
<message><source>a damaged workbook ({error})</source><translation>工作簿已损坏（{error}）</translation></message>
<message><source>read the column “{columns}”. Also text, but not read: {unread}</source><translation>已读取“{columns}”列。其他未读取的文本列：{unread}</translation></message>
<message><source>passed over {titles} row(s) above the table</source><translation>已略过表格上方的 {titles} 行</translation></message>
<message><source>{overfull:,} row(s) have more cells than the header; the extra ones were read as text</source><translation>{overfull:,} 行的单元格多于表头；多出的部分已作为文本读取</translation></message>
<message><source>its elements are nested more than {deepest:,} deep, the limit</source><translation>元素嵌套超过 {deepest:,} 层的上限</translation></message>
<message><source>not a Word document</source><translation>不是 Word 文档</translation></message>
<message><source>a damaged Word document ({error})</source><translation>Word 文档已损坏（{error}）</translation></message>
<message><source>There is no label “{name}”. The labels are: {items}.</source><translation>没有名为“{name}”的标签。现有的标签：{items}。</translation></message>
<message><source>No document is left with {name} = {items}. Its values are: {known}.</source><translation>按 {name} = {items} 筛选后没有剩下文档。可用的值：{known}。</translation></message>
<message><source>it holds {count:,} files; the limits are 1 and {max_files:,}</source><translation>其中有 {count:,} 个文件；允许 1 到 {max_files:,} 个</translation></message>
<message><source>it expands to {unpacked:,.1f} GB, and the disk has {free:,.1f} GB free</source><translation>解压后有 {unpacked:,.1f} GB，而磁盘只剩 {free:,.1f} GB</translation></message>
<message><source>There is no encoding named {encoding!r}. Try utf-8, windows-1252 or gb18030.</source><translation>没有名为 {encoding!r} 的编码。请试试 utf-8、windows-1252 或 gb18030。</translation></message>
<message><source>{name} is {value!r}. Choose a whole number of 1 or more.</source><translation>{name} 为 {value!r}。请选择不小于 1 的整数。</translation></message>
<message><source>{name} has changed since it was read, so its rows may have moved. Read it again.</source><translation>{name} 在读取之后有改动，行的位置可能已变。请重新读取。</translation></message>
<message><source>The model was not trained on {name} as it is read now. Train on it first.</source><translation>模型不是用现在读入的 {name} 训练的。请先用它训练。</translation></message>
<message><source>Give at least one file or folder.</source><translation>请至少给出一个文件或文件夹。</translation></message>
<message><source>{name} changed while it was being read. Try again once it is saved.</source><translation>{name} 在读取过程中被改动。请在保存后重试。</translation></message>
<message><source>Text from the American Presidency Project (Gerhard Peters and John T. Woolley, UC Santa Barbara).</source><translation>文本来自 American Presidency Project（Gerhard Peters 与 John T. Woolley，加州大学圣巴巴拉分校）。</translation></message>
<message><source>the text needs more than the free space on the disk</source><translation>文本所需空间超过磁盘的剩余空间</translation></message>
<message><source>text</source><translation>文本</translation></message>
<message><source>text with tabs</source><translation>含制表符的文本</translation></message>
<message><source>table</source><translation>表格</translation></message>
<message><source>workbook</source><translation>工作簿</translation></message>
<message><source>saved text</source><translation>随模型保存的文本</translation></message>
<message><source>line</source><translation>行</translation></message>
<message><source>paragraph</source><translation>段</translation></message>
<message><source>row</source><translation>行</translation></message>
<message><source>page</source><translation>页</translation></message>
<message><source>item</source><translation>条</translation></message>
<message><source>Found no text in {name} ({items}).</source><translation>{name} 中没有找到文本（{items}）。</translation></message>
<message><source>column “{name}”</source><translation>“{name}”列</translation></message>
<message><source>Cannot read {name}: {skipped}.</source><translation>无法读取 {name}：{skipped}。</translation></message>
<message><source>and {count:,} more</source><translation>及另外 {count:,} 项</translation></message>
<message><source>sheet “{sheet}”</source><translation>工作表“{sheet}”</translation></message>
<message><source>skipped: {skipped}</source><translation>已跳过：{skipped}</translation></message>
<message><source>each {boundaries} a document</source><translation>每{boundaries}为一篇文档</translation></message>
<message><source>word list</source><translation>词单</translation></message>
<message><source>Cannot read the {what} {path}: {error}.</source><translation>无法读取{what} {path}：{error}。</translation></message>
<message><source>{given!r} is no file, and none of these languages: {items}.</source><translation>{given!r} 不是文件，也不是这些语言之一：{items}。</translation></message>
<message><source>Under hierarchical softmax the output rows belong to the tree's nodes, not to words.</source><translation>在层次 softmax 下，输出矩阵的行属于树的节点，而不属于词。</translation></message>
<message><source>Imported vectors have one matrix.</source><translation>导入的向量只有一个矩阵。</translation></message>
<message><source>input</source><translation>输入</translation></message>
<message><source>output</source><translation>输出</translation></message>
<message><source>center</source><translation>中心</translation></message>
<message><source>context</source><translation>上下文</translation></message>
<message><source>mean</source><translation>均值</translation></message>
<message><source>joined</source><translation>拼接</translation></message>
<message><source>This needs both vectors of each word. {lack}</source><translation>这需要每个词的两个向量。{lack}</translation></message>
<message><source>Write one gap as underscores, as in  a treaty of ___ was signed</source><translation>请用下划线写出一个空位，例如  快递 ___ 很快</translation></message>
<message><source>The model knows none of the words around the gap.</source><translation>空位周围的词，模型一个也不认识。</translation></message>
<message><source>The nearest word is really “{word}” ({score:.3f}), which is left out because it is in the query.</source><translation>最近的词其实是“{word}”（{score:.3f}），因为它在查询中，所以没有列出。</translation></message>
<message><source>Ask for at least one neighbour, not {count}.</source><translation>近邻数至少为 1，而不是 {count}。</translation></message>
<message><source>“{word}” was seen once</source><translation>“{word}”出现了 1 次</translation></message>
<message><source>“{word}” was seen {count:,} times</source><translation>“{word}”出现了 {count:,} 次</translation></message>
<message><source>{seen}, but is not among the {count:,} words that were kept.</source><translation>{seen}，但不在保留的 {count:,} 个词之中。</translation></message>
<message><source> To subtract, put spaces around the minus.</source><translation> 要做减法，请在减号两侧加空格。</translation></message>
<message><source>The words of this query cancel out.</source><translation>这个查询中的词相互抵消了。</translation></message>
<message><source>“{text}” holds no word that this model kept: only punctuation, stop words or the like.</source><translation>“{text}”中没有模型保留的词，只有标点、停用词之类。</translation></message>
<message><source>{seen}, below the minimum count of {min_count:,}.</source><translation>{seen}，低于最低词频 {min_count:,}。</translation></message>
<message><source>“{word}” is not in the vocabulary.</source><translation>“{word}”不在词表中。</translation></message>
<message><source>{reason} Near spellings: {items}.</source><translation>{reason} 相近的写法：{items}。</translation></message>
<message><source>Write an analogy as  a : b :: c : ?</source><translation>类比请写成  a : b :: c : ?</translation></message>
<message><source>The query has {count:,} characters; the limit is {most:,}.</source><translation>查询有 {count:,} 个字符；上限是 {most:,}。</translation></message>
<message><source>Type a word, or an expression such as  france - french + spanish</source><translation>请输入一个词，或像  国王 - 男人 + 女人  这样的算式</translation></message>
<message><source>A question mark only ends an analogy. {help}</source><translation>问号只能用在类比的末尾。{help}</translation></message>
<message><source>{help}  Put a word that holds a colon in double quotes.</source><translation>{help}  含冒号的词请放在双引号中。</translation></message>
<message><source>A bracket closes that was not opened. Put a word that holds one in double quotes.</source><translation>有一个右括号没有对应的左括号。含括号的词请放在双引号中。</translation></message>
<message><source>A weight is between 0.000001 and 1,000,000.</source><translation>权重应在 0.000001 到 1,000,000 之间。</translation></message>
<message><source>The query has brackets more than {deepest} deep, which is the limit.</source><translation>查询的括号嵌套超过 {deepest} 层的上限。</translation></message>
<message><source>Each + - * or ( needs a word after it. Put a word that holds one in double quotes.</source><translation>每个 + - * 或 ( 后面都需要一个词。含这些符号的词请放在双引号中。</translation></message>
<message><source>A bracket is not closed. Put a word that holds one in double quotes.</source><translation>有一个括号没有闭合。含括号的词请放在双引号中。</translation></message>
<message><source>A double quote is not closed.</source><translation>有一个双引号没有闭合。</translation></message>
<message><source>A star needs a number beside it, as in  0.5*word</source><translation>星号旁边需要一个数，例如  0.5*词</translation></message>
<message><source>Raw</source><translation>原始</translation></message>
<message><source>Mean subtracted</source><translation>减去均值</translation></message>
<message><source>All-but-the-top</source><translation>去除主方向</translation></message>
<message><source>A word list holds at most {words:,} words, and this has {count:,}.</source><translation>词单最多容纳 {words:,} 个词，而这里有 {count:,} 个。</translation></message>
<message><source>{name} is {value!r}. Choose one of {items}.</source><translation>{name} 为 {value!r}。请从 {items} 中选择。</translation></message>
<message><source>An animation's name ends in .gif, not {name}.</source><translation>动画的文件名应以 .gif 结尾，而不是 {name}。</translation></message>
<message><source>Clusters</source><translation>聚类</translation></message>
<message><source>Word lists</source><translation>词单</translation></message>
<message><source>The first {count} word lists</source><translation>前 {count} 个词单</translation></message>
<message><source>Times seen</source><translation>出现次数</translation></message>
<message><source>Cosine with {text}</source><translation>与 {text} 的余弦</translation></message>
<message><source>Neighbours kept over runs</source><translation>多次训练中保留的近邻</translation></message>
<message><source>Share with {name} {value}</source><translation>{name} 为 {value} 的比例</translation></message>
<message><source>No word lists yet</source><translation>还没有词单</translation></message>
<message><source>Their counts are not known</source><translation>词频未知</translation></message>
<message><source>Mean {name}</source><translation>{name} 的均值</translation></message>
<message><source>     {count} of {total:,} words</source><translation>     {total:,} 个词中的 {count} 个</translation></message>
<message><source>Cosine ≤ 0</source><translation>余弦 ≤ 0</translation></message>
<message><source>the sum</source><translation>算式结果</translation></message>
<message><source>W2V Studio models</source><translation>W2V Studio 模型</translation></message>
<message><source>word2vec text</source><translation>word2vec 文本</translation></message>
<message><source>word2vec binary</source><translation>word2vec 二进制</translation></message>
<message><source>GloVe text</source><translation>GloVe 文本</translation></message>
<message><source>CSV table</source><translation>CSV 表格</translation></message>
<message><source>NumPy arrays</source><translation>NumPy 数组</translation></message>
<message><source>Download {name} from gensim's collection on GitHub? Nothing of yours is sent.</source><translation>要从 gensim 在 GitHub 上的数据集下载 {name} 吗？不会发送你的任何内容。</translation></message>
<message><source>Save the model of {trained_on} first?</source><translation>先保存 {trained_on} 的模型吗？</translation></message>
<message><source>These runs are not saved: {items}. Close anyway? To save one, explore it from Compare.</source><translation>这些训练尚未保存：{items}。仍要关闭吗？如需保存，请在“比较”中打开它。</translation></message>
<message><source>All the words</source><translation>全部词</translation></message>
<message><source>Save the model</source><translation>保存模型</translation></message>
<message><source>Choose text files</source><translation>选择文本文件</translation></message>
<message><source>Choose a folder of text</source><translation>选择文本所在的文件夹</translation></message>
<message><source>Copied</source><translation>已复制</translation></message>
<message><source>Copied. Check the text's path in it</source><translation>已复制。请核对其中的文本路径</translation></message>
<message><source>The first {limit:,} words</source><translation>前 {limit:,} 个词</translation></message>
<message><source>This is a large file. The commonest words usually come first.</source><translation>这个文件很大。最常见的词通常排在前面。</translation></message>
<message><source>Export the vectors on screen</source><translation>导出当前显示的向量</translation></message>
<message><source>Open a model, or another tool's vectors</source><translation>打开模型或其他工具的向量</translation></message>
<message><source>The clipboard holds no text and no files.</source><translation>剪贴板中没有文本，也没有文件。</translation></message>
<message><source>These settings make different predictions, so the lower loss need not be the better model.</source><translation>这些设置下的预测任务不同，损失较低的未必是更好的模型。</translation></message>
<message><source>What differs</source><translation>不同之处</translation></message>
<message><source>Questions</source><translation>题集</translation></message>
<message><source>Covered</source><translation>覆盖</translation></message>
<message><source>Settings that differ</source><translation>不同的设置</translation></message>
<message><source>Scores side by side</source><translation>得分对照</translation></message>
<message><source>Loss by epoch</source><translation>各轮损失</translation></message>
<message><source>LOSS BY EPOCH</source><translation>各轮损失</translation></message>
<message><source>Train twice, add a saved model or vectors, or split the text by a label. Then choose any two here.</source><translation>请训练两次、添加已保存的模型或向量，或按标签拆分文本，然后在这里任选两个。</translation></message>
<message><source>Words that moved</source><translation>变化的词</translation></message>
<message><source>Settings and scores</source><translation>设置与得分</translation></message>
<message><source>On one side only</source><translation>仅一侧有</translation></message>
<message><source>Run {side}</source><translation>训练 {side}</translation></message>
<message><source>Comparing</source><translation>正在比较</translation></message>
<message><source>{method}, {dim} dim., {epochs} epochs</source><translation>{method}，{dim} 维，{epochs} 轮</translation></message>
<message><source>{count:,} imported vectors</source><translation>{count:,} 个导入的向量</translation></message>
<message><source>The run's name</source><translation>这次训练的名称</translation></message>
<message><source>Explore</source><translation>探索</translation></message>
<message><source>Clone</source><translation>复制设置</translation></message>
<message><source>Delete this run</source><translation>删除这次训练</translation></message>
<message><source>Add a file…</source><translation>添加文件…</translation></message>
<message><source>A saved model, or another tool's vectors.</source><translation>已保存的模型，或其他工具的向量。</translation></message>
<message><source>Choose models or vectors</source><translation>选择模型或向量</translation></message>
<message><source>Run</source><translation>训练</translation></message>
<message><source>Show this run in every other view.</source><translation>在其他所有视图中显示这次训练。</translation></message>
<message><source>Take its settings for the next run, to change and train.</source><translation>把它的设置用于下一次训练，可修改后再训练。</translation></message>
<message><source>Opening {name}</source><translation>正在打开 {name}</translation></message>
<message><source>The next run has the settings of {name}</source><translation>下一次训练将使用 {name} 的设置</translation></message>
<message><source>Runs</source><translation>训练记录</translation></message>
<message><source>Its name</source><translation>名称</translation></message>
<message><source>RUNS</source><translation>训练记录</translation></message>
<message><source>Delete “{name}”?</source><translation>删除“{name}”？</translation></message>
<message><source>A value, or a range of numbers such as 1900..1945, ..1899 or 1946..</source><translation>一个值，或一个数值范围，如 1900..1945、..1899 或 1946..</translation></message>
<message><source>Trains on each side, and on two random splits of the same documents, to tell change from chance.</source><translation>对两侧分别训练，再对同样的文档做两次随机拆分，以区分真实变化和偶然。</translation></message>
<message><source>Split by</source><translation>拆分依据</translation></message>
<message><source>Compare their usage</source><translation>比较用法</translation></message>
<message><source>Side {side}</source><translation>{side} 侧</translation></message>
<message><source>SPLIT BY A LABEL</source><translation>按标签拆分</translation></message>
<message><source>One less the cosine between a word's two vectors, once aligned; for a split, less that of a random split.</source><translation>对齐后，1 减去一个词的两个向量的余弦；对于拆分，再减去随机拆分下的值。</translation></message>
<message><source>Word</source><translation>词</translation></message>
<message><source>Change</source><translation>变化</translation></message>
<message><source>Near in A</source><translation>A 中的近邻</translation></message>
<message><source>Near in B</source><translation>B 中的近邻</translation></message>
<message><source>Changed words</source><translation>变化的词</translation></message>
<message><source>Map of {side}</source><translation>{side} 的地图</translation></message>
<message><source>Only in {side}</source><translation>仅 {side} 有</translation></message>
<message><source>Count</source><translation>词频</translation></message>
<message><source>{side}: {name}, in the plane that shows both best</source><translation>{side}：{name}，位于最能兼顾两者的平面</translation></message>
<message><source>&amp;Save as PNG or SVG…</source><translation>另存为 PNG 或 SVG(&amp;S)…</translation></message>
<message><source>Add “{name}” to the list {list}</source><translation>把“{name}”加入词单 {list}</translation></message>
<message><source>Start a list with “{name}”</source><translation>用“{name}”新建词单</translation></message>
<message><source>Unpin “{name}”</source><translation>取消固定“{name}”</translation></message>
<message><source>Pin “{name}”</source><translation>固定“{name}”</translation></message>
<message><source>&amp;Copy the table</source><translation>复制表格(&amp;C)</translation></message>
<message><source>&amp;Save as CSV…</source><translation>另存为 CSV(&amp;S)…</translation></message>
<message><source>Replace {name}?</source><translation>替换 {name}？</translation></message>
<message><source>Saved {items}</source><translation>已保存 {items}</translation></message>
<message><source>Reading the text</source><translation>正在读取文本</translation></message>
<message><source>Saved {name}</source><translation>已保存 {name}</translation></message>
<message><source>Downloading {name}</source><translation>正在下载 {name}</translation></message>
<message><source>Clearing the cache</source><translation>正在清除缓存</translation></message>
<message><source>Writing {name}</source><translation>正在写入 {name}</translation></message>
<message><source>Train word vectors on your own text, and watch them form.</source><translation>用自己的文本训练词向量，看着它们成形。</translation></message>
<message><source>Keys</source><translation>快捷键</translation></message>
<message><source>On the map: move, zoom, fit</source><translation>在地图上：移动、缩放、适应窗口</translation></message>
<message><source>A table's or a plot's menu</source><translation>表格或图的菜单</translation></message>
<message><source>Action</source><translation>操作</translation></message>
<message><source>Out of memory. Close other programs, or use less text or a higher minimum count.</source><translation>内存不足。请关闭其他程序、减少文本或提高最低词频。</translation></message>
<message><source>Experiment</source><translation>实验</translation></message>
<message><source>Lesson</source><translation>课程</translation></message>
<message><source>My lessons</source><translation>我的课程</translation></message>
<message><source>The folder whose lessons are listed here at each start.</source><translation>每次启动时，这个文件夹中的课程都会列在这里。</translation></message>
<message><source>Lessons</source><translation>课程</translation></message>
<message><source>Open a lesson…</source><translation>打开课程…</translation></message>
<message><source>Choose lessons</source><translation>选择课程</translation></message>
<message><source>Lesson {number}</source><translation>第 {number} 课</translation></message>
<message><source>Running the experiment</source><translation>正在运行实验</translation></message>
<message><source>, {page} of {count}</source><translation>，第 {page} 页，共 {count} 页</translation></message>
<message><source>Running…</source><translation>正在运行…</translation></message>
<message><source>The page before</source><translation>上一页</translation></message>
<message><source>The next page</source><translation>下一页</translation></message>
<message><source>Cancelled. Open the lesson again to run it.</source><translation>已取消。重新打开这一课即可运行。</translation></message>
<message><source>Present  (F5)</source><translation>演示（F5）</translation></message>
<message><source>Large type, for a projector.</source><translation>大字号，适合投影。</translation></message>
<message><source>Step through</source><translation>单步演示</translation></message>
<message><source>1 map  ·  2 steps  ·  3 lessons  ·  Esc leave</source><translation>1 地图  ·  2 单步  ·  3 课程  ·  Esc 退出</translation></message>
<message><source>T train  ·  A architecture  ·  Space play or pause  ·  ← → time  ·  / query</source><translation>T 训练  ·  A 架构  ·  空格 播放或暂停  ·  ← → 时间  ·  / 查询</translation></message>
<message><source>← → step  ·  Space play  ·  ↑ ↓ speed  ·  A architecture  ·  O objective  ·  R restart</source><translation>← → 单步  ·  空格 播放  ·  ↑ ↓ 速度  ·  A 架构  ·  O 目标  ·  R 重来</translation></message>
<message><source>← → page  ·  ↑ ↓ slider  ·  / type</source><translation>← → 翻页  ·  ↑ ↓ 滑块  ·  / 输入</translation></message>
<message><source>Presenting</source><translation>演示</translation></message>
<message><source>The model cannot answer that.</source><translation>模型无法回答这个查询。</translation></message>
<message><source>Press T to train on the sample.</source><translation>按 T 用示例文本训练。</translation></message>
<message><source>The loss, up to epoch {epoch:.3g}</source><translation>截至第 {epoch:.3g} 轮的损失</translation></message>
<message><source>Subsample common words</source><translation>对常见词降采样</translation></message>
<message><source>Sentences</source><translation>句子</translation></message>
<message><source>Toy text</source><translation>示例句子</translation></message>
<message><source>Put the built-in sentences back. Undo returns to yours.</source><translation>换回内置的句子。撤销即可回到你的句子。</translation></message>
<message><source>SENTENCES</source><translation>句子</translation></message>
<message><source>The size of every step.</source><translation>每一步的大小。</translation></message>
<message><source>The step-through takes up to {characters:,} characters, not {count:,}.</source><translation>单步演示最多接受 {characters:,} 个字符，而不是 {count:,} 个。</translation></message>
<message><source>1 a second</source><translation>每秒 1 步</translation></message>
<message><source>5 a second</source><translation>每秒 5 步</translation></message>
<message><source>50 a second</source><translation>每秒 50 步</translation></message>
<message><source>Fast</source><translation>快速</translation></message>
<message><source>Noise words are drawn by these chances</source><translation>噪声词按这些概率抽取</translation></message>
<message><source>The path through the Huffman tree</source><translation>哈夫曼树中的路径</translation></message>
<message><source>The softmax over every word</source><translation>对所有词的 softmax</translation></message>
<message><source>The mean of “{sources}” predicts “{target}”</source><translation>“{sources}”的均值预测“{target}”</translation></message>
<message><source>“{sources}” predicts “{target}”</source><translation>“{sources}”预测“{target}”</translation></message>
<message><source>Play</source><translation>播放</translation></message>
<message><source>Steps a second</source><translation>每秒步数</translation></message>
<message><source>Output</source><translation>输出</translation></message>
<message><source>Label</source><translation>标签</translation></message>
<message><source>Dot</source><translation>点积</translation></message>
<message><source>Error</source><translation>误差</translation></message>
<message><source>Loss</source><translation>损失</translation></message>
<message><source>Plane</source><translation>平面</translation></message>
<message><source>With 2 dimensions, the vectors are drawn here as they are.</source><translation>维度为 2 时，向量会原样画在这里。</translation></message>
<message><source>loss {losses:.3f}  ·  step {number:,}  ·  epoch {epoch:,}</source><translation>损失 {losses:.3f}  ·  第 {number:,} 步  ·  第 {epoch:,} 轮</translation></message>
<message><source>One step back</source><translation>后退一步</translation></message>
<message><source>One step on</source><translation>前进一步</translation></message>
<message><source>This step</source><translation>这一步</translation></message>
<message><source>Sentence</source><translation>句子</translation></message>
<message><source>Outputs</source><translation>输出</translation></message>
<message><source>Matrices</source><translation>矩阵</translation></message>
<message><source>Start again</source><translation>重新开始</translation></message>
<message><source>Delete the list “{name}”, of {count:,} words?</source><translation>删除词单“{name}”（{count:,} 个词）？</translation></message>
<message><source>Word list</source><translation>词单</translation></message>
<message><source>New list</source><translation>新词单</translation></message>
<message><source>Load lists. Each file is one, with a word on each line.</source><translation>载入词单. 每个文件是一个词单，每行一个词。</translation></message>
<message><source>Delete this list</source><translation>删除这个词单</translation></message>
<message><source>Add words</source><translation>添加词语</translation></message>
<message><source>Paste words. A column of a spreadsheet will do.</source><translation>粘贴词语. 电子表格中的一列也可以。</translation></message>
<message><source>No list yet</source><translation>还没有词单</translation></message>
<message><source>Choose lists of words</source><translation>选择词单</translation></message>
<message><source>Choose a list, or type here to rename this one.</source><translation>选择一个词单，或在这里输入以重命名。</translation></message>
<message><source>Add words, and press Enter</source><translation>输入词语，按回车添加</translation></message>
<message><source>Looking up the words</source><translation>正在查找这些词</translation></message>
<message><source>Value</source><translation>值</translation></message>
<message><source>Any value</source><translation>任意值</translation></message>
<message><source>Documents with</source><translation>限定文档</translation></message>
<message><source>Suggestions</source><translation>建议</translation></message>
<message><source>Accept a word with ✓ or Enter, and reject it with ✕ or Delete. Click it to read it.</source><translation>用 ✓ 或回车接受，用 ✕ 或 Delete 拒绝。点击词语可阅读原文。</translation></message>
<message><source>SUGGESTIONS</source><translation>建议</translation></message>
<message><source>odd</source><translation>不合群</translation></message>
<message><source>Add a few words of one topic, and more are suggested.</source><translation>添加几个同一话题的词，就会得到更多建议。</translation></message>
<message><source>As CSV: each row of your files that holds any word of the list and has the chosen label, with all its columns.</source><translation>存为 CSV：文件中含有词单里任一词、且符合所选标签的每一行，包括所有列。</translation></message>
<message><source>Fit: a word's cosine with the mean of the others; the lowest is marked odd. The last column is the share of the word's documents that have the chosen label. Vectors find a topic, not an opinion: this tells them apart.</source><translation>契合度：一个词与其余词均值的余弦，最低者标为“不合群”。最后一列是含该词的文档中带所选标签的比例。向量找到的是话题而不是态度，这一列可以区分两者。</translation></message>
<message><source>Fit</source><translation>契合</translation></message>
<message><source>Share</source><translation>比例</translation></message>
<message><source>Stable</source><translation>稳定</translation></message>
<message><source>Whole list</source><translation>整个词单</translation></message>
<message><source>Save the list…</source><translation>保存词单…</translation></message>
<message><source>Save the matching rows…</source><translation>保存匹配的行…</translation></message>
<message><source>Train a model, and then grow lists of words on a topic here.</source><translation>先训练一个模型，再在这里围绕话题扩充词单。</translation></message>
<message><source>Similarities</source><translation>相似度</translation></message>
<message><source>As CSV, with the columns shown here.</source><translation>存为 CSV，包含这里显示的列。</translation></message>
<message><source>In the text</source><translation>原文</translation></message>
<message><source>By label</source><translation>按标签</translation></message>
<message><source>Similarity</source><translation>相似度</translation></message>
<message><source>LIST</source><translation>词单</translation></message>
<message><source>The odd one out is {odd}: its cosine with the others' mean is {fits:.2f}.</source><translation>最不合群的是 {odd}：它与其余词均值的余弦为 {fits:.2f}。</translation></message>
<message><source>{count:,} rows</source><translation>{count:,} 行</translation></message>
<message><source>, with repeats</source><translation>，含重复</translation></message>
<message><source>cluster</source><translation>聚类</translation></message>
<message><source>frequency</source><translation>词频</translation></message>
<message><source>similarity to the query</source><translation>与查询的相似度</translation></message>
<message><source>stability</source><translation>稳定性</translation></message>
<message><source>Type a query</source><translation>请输入查询</translation></message>
<message><source>No such label</source><translation>没有这个标签</translation></message>
<message><source>Test stability first</source><translation>请先检验稳定性</translation></message>
<message><source>Colour by</source><translation>着色依据</translation></message>
<message><source> Colour: {label}</source><translation> 着色：{label}</translation></message>
<message><source>By {name}</source><translation>按{name}</translation></message>
<message><source>Its mean</source><translation>均值</translation></message>
<message><source>Share with {group}</source><translation>{group} 的比例</translation></message>
<message><source>Laying out {count:,} words</source><translation>正在排布 {count:,} 个词</translation></message>
<message><source>The layout failed, so the map shows PCA. {error}</source><translation>排布失败，地图改用 PCA。{error}</translation></message>
<message><source>UMAP and t-SNE keep each word beside its neighbours, but the distances between their groups mean little. PCA shows the directions in which the vectors differ most, and query axes show two that you choose. Each flattens many dimensions into two: trust the list of neighbours over the picture.</source><translation>UMAP 和 t-SNE 让每个词靠近它的近邻，但各组之间的距离意义不大。PCA 显示向量差异最大的方向，查询轴显示你选定的两个方向。它们都把许多维压成两维：近邻列表比图更可信。</translation></message>
<message><source>For a sample of words: how many of their ten nearest by cosine are also their ten nearest on this map. No flat picture of many words keeps most of them. Isolating fewer words gives a truer map.</source><translation>抽样统计：一个词按余弦最近的十个词中，有多少在图上也是它最近的十个。词很多时，任何平面图都保留不了大部分近邻。单独显示较少的词，地图会更真实。</translation></message>
<message><source>Map</source><translation>地图</translation></message>
<message><source>The map of your words forms here once training starts.</source><translation>训练开始后，词的地图会在这里成形。</translation></message>
<message><source>Map method</source><translation>地图方法</translation></message>
<message><source>Back</source><translation>后退</translation></message>
<message><source>Forward</source><translation>前进</translation></message>
<message><source>Settings of this method</source><translation>此方法的设置</translation></message>
<message><source>Lasso. Draw around words to pick them, or drag with Shift.</source><translation>套索. 圈出词语即可选中，也可以按住 Shift 拖动。</translation></message>
<message><source>Fit. Show the whole map; scroll to zoom, and drag to move.</source><translation>适应窗口. 显示整张地图；滚动可缩放，拖动可移动。</translation></message>
<message><source>Save the map. As PNG, SVG or CSV.</source><translation>保存地图. 可存为 PNG、SVG 或 CSV。</translation></message>
<message><source>Showing PCA while UMAP gets ready: a minute or two on first use.</source><translation>UMAP 正在准备，暂时显示 PCA：首次使用需要一两分钟。</translation></message>
<message><source>Find on the map</source><translation>在地图上查找</translation></message>
<message><source>Isolate</source><translation>单独显示</translation></message>
<message><source>Map only these, afresh.</source><translation>只为这些词重新排布。</translation></message>
<message><source>Make a list</source><translation>建成词单</translation></message>
<message><source>Clear</source><translation>清除</translation></message>
<message><source>Show all words</source><translation>显示全部词</translation></message>
<message><source>{count:,} isolated</source><translation>单独显示 {count:,} 个</translation></message>
<message><source>{count:,} picked</source><translation>已选 {count:,} 个</translation></message>
<message><source>Picks every word that holds this text.</source><translation>选中所有含这段文字的词。</translation></message>
<message><source>Search by a regular expression, such as ^un.*ly$</source><translation>用正则表达式搜索，例如 ^不.*的$</translation></message>
<message><source>A pattern</source><translation>正则表达式</translation></message>
<message><source>No word matches.</source><translation>没有匹配的词。</translation></message>
<message><source>Neighbours</source><translation>近邻</translation></message>
<message><source>How many neighbours of each word count. More keeps more of the whole shape.</source><translation>每个词考虑多少个近邻。越多越能保留整体形状。</translation></message>
<message><source>Least distance</source><translation>最小距离</translation></message>
<message><source>How close two words may stand. Less packs each group more tightly.</source><translation>两个词最近能靠多近。越小，每组越紧凑。</translation></message>
<message><source>Perplexity</source><translation>困惑度</translation></message>
<message><source>About how many neighbours of each word count.</source><translation>每个词大约考虑多少个近邻。</translation></message>
<message><source>war - peace</source><translation>战争 - 和平</translation></message>
<message><source>north - south</source><translation>北方 - 南方</translation></message>
<message><source>Component across</source><translation>横轴主成分</translation></message>
<message><source>and up</source><translation>纵轴</translation></message>
<message><source>Across</source><translation>横轴</translation></message>
<message><source>Up</source><translation>纵轴</translation></message>
<message><source>Every word has two vectors. Train, and type a word on the right to compare their neighbours.</source><translation>每个词都有两个向量。训练后在右侧输入一个词，即可比较它们的近邻。</translation></message>
<message><source>Cosine</source><translation>余弦</translation></message>
<message><source>Words that can replace it: they keep the same company.</source><translation>可以替换它的词：它们的上下文相同。</translation></message>
<message><source>These can too: they are company to the same words.</source><translation>这些也可以：它们是同一批词的上下文。</translation></message>
<message><source>Words that occur with it: the model expects them nearby.</source><translation>与它一起出现的词：模型预期它们就在附近。</translation></message>
<message><source>Of the first list's {count} words, the second has {in_second} and the third {in_third}. They are marked there.</source><translation>第一列的 {count} 个词中，第二列有 {in_second} 个，第三列有 {in_third} 个，已在其中标出。</translation></message>
<message><source>{source} → {target} matrix</source><translation>{source} → {target}矩阵</translation></message>
<message><source>{a} to {b}</source><translation>{a}到{b}</translation></message>
<message><source>shared</source><translation>共有</translation></message>
<message><source>How many words have each cosine between their own two vectors. It is high for a word that occurs near itself.</source><translation>一个词自己的两个向量之间余弦的分布。常在自己附近出现的词，这个值较高。</translation></message>
<message><source>The median length of the raw vectors, by how often a word was seen. Cosines ignore length; dot products do not.</source><translation>原始向量长度的中位数，按出现次数分组。余弦不考虑长度，点积则考虑。</translation></message>
<message><source>How many random pairs have each cosine. Unrelated words should stand near 0; raw vectors all lean one way.</source><translation>随机词对余弦的分布。无关的词应接近 0；原始向量都偏向同一个方向。</translation></message>
<message><source>Common words whose {neighbours} neighbours in the two matrices overlap least, and the first of each.</source><translation>在两个矩阵中 {neighbours} 个近邻重合最少的常见词，以及各自最近的词。</translation></message>
<message><source>Cosine of a word's own two vectors</source><translation>一个词两个向量的余弦</translation></message>
<message><source>Length, by times seen</source><translation>长度与出现次数</translation></message>
<message><source>Cosine of random pairs</source><translation>随机词对的余弦</translation></message>
<message><source>By center</source><translation>按中心向量</translation></message>
<message><source>By context</source><translation>按上下文向量</translation></message>
<message><source>Both</source><translation>重合</translation></message>
<message><source>Where the two disagree most</source><translation>两者分歧最大之处</translation></message>
<message><source>Center</source><translation>中心</translation></message>
<message><source>Context</source><translation>上下文</translation></message>
<message><source>Center and context</source><translation>中心与上下文</translation></message>
<message><source>Each word's two vectors appear here once training starts.</source><translation>训练开始后，每个词的两个向量会显示在这里。</translation></message>
<message><source>PCA of both vectors of {count} words, with {variance:.0%} of their variance.</source><translation>{count} 个词的两种向量的 PCA，占其方差的 {variance:.0%}。</translation></message>
<message><source>{caption} The two kinds lie apart, since most words never occur together.</source><translation>{caption} 两种向量相距较远，因为大多数词从不一起出现。</translation></message>
<message><source>Vectors</source><translation>向量</translation></message>
<message><source>This view needs both vectors of each word. {lack}</source><translation>这个视图需要每个词的两个向量。{lack}</translation></message>
<message><source>A word's neighbours</source><translation>一个词的近邻</translation></message>
<message><source>Both on one map</source><translation>同图显示</translation></message>
<message><source>All words</source><translation>全部词</translation></message>
<message><source>&amp;Open…</source><translation>打开(&amp;O)…</translation></message>
<message><source>Open a &amp;folder…</source><translation>打开文件夹(&amp;F)…</translation></message>
<message><source>Open a &amp;model or vectors…</source><translation>打开模型或向量(&amp;M)…</translation></message>
<message><source>Open rece&amp;nt</source><translation>最近打开(&amp;N)</translation></message>
<message><source>Try the sam&amp;ple</source><translation>试用示例(&amp;P)</translation></message>
<message><source>&amp;Save the model…</source><translation>保存模型(&amp;S)…</translation></message>
<message><source>Save it &amp;with its text…</source><translation>连同文本一起保存(&amp;W)…</translation></message>
<message><source>&amp;Export vectors…</source><translation>导出向量(&amp;E)…</translation></message>
<message><source>Save the m&amp;ap…</source><translation>保存地图(&amp;A)…</translation></message>
<message><source>Save the time&amp;line as a GIF…</source><translation>把时间线存为 GIF(&amp;L)…</translation></message>
<message><source>Save a &amp;report…</source><translation>保存报告(&amp;R)…</translation></message>
<message><source>&amp;Clear the text cache</source><translation>清除文本缓存(&amp;C)</translation></message>
<message><source>Pas&amp;te text or files</source><translation>粘贴文本或文件(&amp;T)</translation></message>
<message><source>Copy as &amp;Python</source><translation>复制为 &amp;Python</translation></message>
<message><source>Copy as &amp;command</source><translation>复制为命令(&amp;C)</translation></message>
<message><source>&amp;Find a word</source><translation>查找词语(&amp;F)</translation></message>
<message><source>&amp;Search the text</source><translation>搜索文本(&amp;S)</translation></message>
<message><source>&amp;Train</source><translation>训练(&amp;T)</translation></message>
<message><source>&amp;Pause or resume</source><translation>暂停或继续(&amp;P)</translation></message>
<message><source>&amp;Stop</source><translation>停止(&amp;S)</translation></message>
<message><source>&amp;Finish the stopped run</source><translation>完成已停止的训练(&amp;F)</translation></message>
<message><source>&amp;Continue on the open text</source><translation>用当前文本接着训练(&amp;C)</translation></message>
<message><source>Find &amp;better settings…</source><translation>寻找更好的设置(&amp;B)…</translation></message>
<message><source>&amp;Back</source><translation>后退(&amp;B)</translation></message>
<message><source>F&amp;orward</source><translation>前进(&amp;O)</translation></message>
<message><source>Hide or show the &amp;side bar</source><translation>隐藏或显示侧栏(&amp;S)</translation></message>
<message><source>&amp;Present</source><translation>演示(&amp;P)</translation></message>
<message><source>As the system</source><translation>跟随系统</translation></message>
<message><source>Light</source><translation>浅色</translation></message>
<message><source>Dark</source><translation>深色</translation></message>
<message><source>&amp;Keys</source><translation>快捷键(&amp;K)</translation></message>
<message><source>Show the &amp;log of errors</source><translation>显示错误日志(&amp;L)</translation></message>
<message><source>&amp;File</source><translation>文件(&amp;F)</translation></message>
<message><source>&amp;Edit</source><translation>编辑(&amp;E)</translation></message>
<message><source>&amp;Model</source><translation>模型(&amp;M)</translation></message>
<message><source>&amp;View</source><translation>视图(&amp;V)</translation></message>
<message><source>&amp;Help</source><translation>帮助(&amp;H)</translation></message>
<message><source>&amp;Download</source><translation>下载(&amp;D)</translation></message>
<message><source>Download (needs the gensim extra)</source><translation>下载（需要 gensim 扩展）</translation></message>
<message><source>&amp;Appearance</source><translation>外观(&amp;A)</translation></message>
<message><source>&amp;Language</source><translation>语言(&amp;L)</translation></message>
<message><source>&amp;Quit</source><translation>退出(&amp;Q)</translation></message>
<message><source>&amp;About W2V Studio</source><translation>关于 W2V Studio(&amp;A)</translation></message>
<message><source>Forget them</source><translation>清除记录</translation></message>
<message><source>PNG picture</source><translation>PNG 图片</translation></message>
<message><source>SVG drawing</source><translation>SVG 图形</translation></message>
<message><source>Save</source><translation>保存</translation></message>
<message><source>{name} rows</source><translation>{name} 的行</translation></message>
<message><source>Epoch {epoch:.3g}</source><translation>第 {epoch:.3g} 轮</translation></message>
<message><source>Timeline</source><translation>时间线</translation></message>
<message><source>Copied the first {count:,} rows</source><translation>已复制前 {count:,} 行</translation></message>
<message><source>Copied {count:,} rows</source><translation>已复制 {count:,} 行</translation></message>
<message><source>Copying</source><translation>正在复制</translation></message>
<message><source>Animated picture</source><translation>动画图片</translation></message>
<message><source>{trained_on} report</source><translation>{trained_on} 报告</translation></message>
<message><source>Web page</source><translation>网页</translation></message>
<message><source>Copy the details</source><translation>复制详情</translation></message>
<message><source>Dismiss</source><translation>关闭</translation></message>
<message><source>They are in the log too: see the Help menu.</source><translation>详情也记在日志中：见“帮助”菜单。</translation></message>
<message><source>Words seen fewer times than this get no vector: a few examples are too little to place a word. Changing it needs no second read.</source><translation>出现次数少于此值的词没有向量：寥寥几例不足以确定一个词的位置。修改它无需重新读取。</translation></message>
<message><source>Minimum count</source><translation>最低词频</translation></message>
<message><source>Edit…</source><translation>修改…</translation></message>
<message><source>Change how this text is read.</source><translation>修改这份文本的读取方式。</translation></message>
<message><source>{noted:,} file(s) skipped or noted</source><translation>{noted:,} 个文件被跳过或有说明</translation></message>
<message><source>Vocabulary</source><translation>词表</translation></message>
<message><source>CORPUS</source><translation>语料</translation></message>
<message><source>Open…</source><translation>打开…</translation></message>
<message><source>{count:,} tokens, {documents:,} documents
{kept_words:,} of {distinct:,} distinct words kept</source><translation>{count:,} 个词次，{documents:,} 篇文档
{distinct:,} 个不同的词中保留 {kept_words:,} 个</translation></message>
<message><source>In the text, In common, By label, Usage, Text, stability and training need a text to be opened.</source><translation>“原文”“共同点”“按标签”“用法”“文本”、稳定性和训练都需要先打开文本。</translation></message>
<message><source>{count:,} words, and no text. {needs_text}</source><translation>{count:,} 个词，没有文本。{needs_text}</translation></message>
<message><source>Cancel</source><translation>取消</translation></message>
<message><source>Skip-gram learns by guessing the words around a word, and does better on rare words. CBOW learns by guessing a word from those around it, and did better on analogies in our trials.</source><translation>Skip-gram 通过猜一个词周围的词来学习，更擅长低频词。CBOW 通过周围的词猜中间的词来学习，在我们的试验中更擅长类比。</translation></message>
<message><source>Negative sampling tells the true word from a few random ones. Hierarchical softmax finds it by a dozen choices down a tree. Full softmax scores every word, so it is slow, and takes up to {words:,}. Counts and SVD predicts nothing: it is the baseline from before word2vec.</source><translation>负采样把真正的词与几个随机词区分开。层次 softmax 沿着一棵树做十来次选择找到它。完整 softmax 给每个词打分，因此很慢，最多支持 {words:,} 个词。“计数与 SVD”不做预测，是 word2vec 之前的基线方法。</translation></message>
<message><source>How many numbers describe each word. More can hold finer meaning, but need more text.</source><translation>用多少个数描述一个词。越多越能表达细微的含义，但需要更多文本。</translation></message>
<message><source>How many words on each side count as a word's context, at most. A narrow window groups words that can replace each other; a wide one groups words of one topic.</source><translation>每侧最多有几个词算作上下文。窄窗口聚集可以相互替换的词，宽窗口聚集同一话题的词。</translation></message>
<message><source>How many times training goes through the text. A small text needs more.</source><translation>训练把文本过多少遍。文本越小，需要的遍数越多。</translation></message>
<message><source>How many random words each true pair is told apart from. More is slower.</source><translation>每个真实词对要与多少个随机词区分。越多越慢。</translation></message>
<message><source>Words that make up more than about this share of the text, such as “the”, are often skipped, which leaves more attention for the rest. Smaller skips more; 0 turns it off.</source><translation>在文本中占比大约超过此值的词（如“的”）常被跳过，以便多关注其余的词。值越小跳过越多；0 表示关闭。</translation></message>
<message><source>The size of the first steps; it falls to nearly zero by the end. Too high, and training diverges.</source><translation>最初的步长，到结束时降至接近零。太高会使训练发散。</translation></message>
<message><source>How many processor cores train at once. With 1, a seed repeats exactly.</source><translation>同时训练的处理器核心数。为 1 时，同一个种子的结果完全相同。</translation></message>
<message><source>Decides the random start and the random choices. Try another to see what is only chance.</source><translation>决定随机初始值和随机选择。换一个，就能看出哪些只是偶然。</translation></message>
<message><source>SGD steps along the gradient. Adam scales each number's step by its history, and takes longer.</source><translation>SGD 沿梯度前进。Adam 根据历史调整每个数的步长，耗时更长。</translation></message>
<message><source>Noise words are drawn by their count to this power: 0 draws all alike, and 1 as the text does.</source><translation>噪声词按词频的这个次方抽取：0 表示一律均等，1 表示与文本一致。</translation></message>
<message><source>The window's width before the center word. With 0, only what follows counts.</source><translation>中心词之前的窗口宽度。为 0 时只看后文。</translation></message>
<message><source>The window's width after the center word. With 0, only what came before counts.</source><translation>中心词之后的窗口宽度。为 0 时只看前文。</translation></message>
<message><source>Always take the whole window. Otherwise it shrinks at random, so that near words count more.</source><translation>总是使用整个窗口。否则窗口会随机缩小，使近处的词更重要。</translation></message>
<message><source>Give each word one vector for both roles. It does worse, since a word then has to predict itself.</source><translation>让每个词的两种角色共用一个向量。效果较差，因为这样一个词就得预测它自己。</translation></message>
<message><source>Predict from the sum of the context's vectors, in place of their mean.</source><translation>用上下文向量的和而不是均值来预测。</translation></message>
<message><source>Divide the error among the words of the context. word2vec.c gives each the whole of it.</source><translation>把误差分摊给上下文中的各个词。word2vec.c 给每个词的是全部误差。</translation></message>
<message><source>Weigh each count by how far it is above chance. Raw counts mostly measure frequency.</source><translation>按每个计数高出偶然水平的程度加权。原始计数主要反映词频。</translation></message>
<message><source>Auto</source><translation>自动</translation></message>
<message><source>As the window</source><translation>同窗口</translation></message>
<message><source>Advanced</source><translation>高级</translation></message>
<message><source>Reset</source><translation>重置</translation></message>
<message><source>Let every setting follow from the text again.</source><translation>让所有设置重新由文本决定。</translation></message>
<message><source>Why?</source><translation>为什么？</translation></message>
<message><source>Why these settings, and a search for better ones.</source><translation>这些设置的理由，以及寻找更好的设置。</translation></message>
<message><source>Advanced ({changed})</source><translation>高级（{changed}）</translation></message>
<message><source>SETTINGS</source><translation>设置</translation></message>
<message><source>Auto ({name})</source><translation>自动（{name}）</translation></message>
<message><source>The model goes on learning from this text, and gains its new words. The old one stays under Compare.</source><translation>模型接着从这份文本学习，并加入其中的新词。原模型保留在“比较”中。</translation></message>
<message><source>Train</source><translation>训练</translation></message>
<message><source>Or continue the model on this text</source><translation>或用这份文本接着训练模型</translation></message>
<message><source>Train{estimate}</source><translation>训练{estimate}</translation></message>
<message><source>Training…</source><translation>正在训练…</translation></message>
<message><source>Training learns two vectors for each word: one for when it is the center of a window, and one for when it is context. Most tools give you only the input matrix: center under skip-gram, context under CBOW.</source><translation>训练为每个词学到两个向量：一个用于它是窗口中心时，一个用于它是上下文时。多数工具只给出输入矩阵：在 skip-gram 中是中心向量，在 CBOW 中是上下文向量。</translation></message>
<message><source>Trained vectors all lean one way, which makes every pair of words look alike. Subtracting their mean removes that. All-but-the-top also removes the strongest direction that is left, which often stands for frequency.</source><translation>训练出的向量都偏向同一个方向，使任意两个词都显得相似。减去均值可以消除这一点。“去除主方向”还会去掉剩下最强的方向，它往往代表词频。</translation></message>
<message><source>Post-processing</source><translation>后处理</translation></message>
<message><source>{second} (output)</source><translation>{second}（输出）</translation></message>
<message><source>Mean of both</source><translation>两者的均值</translation></message>
<message><source>Both, joined</source><translation>两者拼接</translation></message>
<message><source>As imported</source><translation>导入的向量</translation></message>
<message><source>{first} (input)</source><translation>{first}（输入）</translation></message>
<message><source>epoch {epoch:.1f} of {epochs}</source><translation>第 {epoch:.1f} 轮，共 {epochs} 轮</translation></message>
<message><source>{millions:.1f}M words/s</source><translation>每秒 {millions:.1f} 百万词</translation></message>
<message><source>{method} on {trained_on}</source><translation>{trained_on}，{method}</translation></message>
<message><source>{outcome}  ·  {speed}  ·  {model}, {dim} dimensions, window {window}</source><translation>{outcome}  ·  {speed}  ·  {model}，{dim} 维，窗口 {window}</translation></message>
<message><source>Preparing the trainer. New settings are compiled for this processor once, in a few seconds.</source><translation>正在准备训练器。新的设置需要为这个处理器编译一次，只需几秒。</translation></message>
<message><source>Imported from {trained_on}  ·  {size:,} words, {dim} dimensions</source><translation>导入自 {trained_on}  ·  {size:,} 个词，{dim} 维</translation></message>
<message><source>{count} epochs</source><translation>{count} 轮</translation></message>
<message><source>1 epoch</source><translation>1 轮</translation></message>
<message><source>Stopped at {epoch}</source><translation>已停止于{epoch}</translation></message>
<message><source>Pause</source><translation>暂停</translation></message>
<message><source>Stop</source><translation>停止</translation></message>
<message><source>Ready to train.</source><translation>可以开始训练。</translation></message>
<message><source>  ·  {left} left</source><translation>  ·  还剩 {left}</translation></message>
<message><source>End the run, and keep the model so far.</source><translation>结束训练，并保留目前的模型。</translation></message>
<message><source>Resume</source><translation>继续</translation></message>
<message><source>Trained {epochs} in {seconds}</source><translation>已训练 {epochs}，用时 {seconds}</translation></message>
<message><source>Paused at {epoch}</source><translation>已暂停于{epoch}</translation></message>
<message><source>Diverged; showing {epoch}</source><translation>已发散；显示{epoch}</translation></message>
<message><source>Open, drop or paste text, tables, Word, PDF or web pages. Your text never leaves this machine.</source><translation>打开、拖入或粘贴文本、表格、Word、PDF 或网页。你的文本不会离开这台电脑。</translation></message>
<message><source>A run on {name} was interrupted before it was saved.</source><translation>对 {name} 的一次训练在保存之前中断了。</translation></message>
<message><source>Try the sample</source><translation>试用示例</translation></message>
<message><source>Open your text…</source><translation>打开你的文本…</translation></message>
<message><source>Open a folder…</source><translation>打开文件夹…</translation></message>
<message><source>Open vectors…</source><translation>打开向量…</translation></message>
<message><source>The sample is two million words of State of the Union addresses. {credit}</source><translation>示例是两百万词的美国国情咨文。{credit}</translation></message>
<message><source>New to word vectors, or teaching them? Learn how they are trained</source><translation>初次接触词向量，或要讲授它？看看它们是怎样训练出来的</translation></message>
<message><source>Discard</source><translation>丢弃</translation></message>
<message><source>RECENT</source><translation>最近打开</translation></message>
<message><source>Neighbours change with the seed, and with a few documents. This trains {runs} more times, each on a random four fifths of them, and counts the runs in which a neighbour is still among the {among} nearest. The result also shows in Explore, in word lists, and as a colour of the map.</source><translation>近邻会随种子和少数文档而变。这里再训练 {runs} 次，每次随机取五分之四的文档，并统计某个近邻有几次仍在最近的 {among} 个之中。结果也会显示在“探索”和词单中，还可用于地图着色。</translation></message>
<message><source>Even a text with its words shuffled gives confident neighbours. This trains on one with the same settings, to show what a cosine is worth. For a small text, plain counts of words that stand together often serve better.</source><translation>即使把文本的词序打乱，也能得到看似可信的近邻。这里用同样的设置在打乱的文本上训练，以显示余弦值的真实分量。对于小文本，直接统计共现的词往往更有用。</translation></message>
<message><source>Within {reach} words, by count</source><translation>{reach} 个词以内的共现</translation></message>
<message><source>Found</source><translation>出现</translation></message>
<message><source>Over the runs</source><translation>各次范围</translation></message>
<message><source>Words</source><translation>词数</translation></message>
<message><source>Neighbours kept</source><translation>保留的近邻</translation></message>
<message><source>Test stability</source><translation>检验稳定性</translation></message>
<message><source>Together</source><translation>共现</translation></message>
<message><source>Times chance</source><translation>偶然的倍数</translation></message>
<message><source>Train on shuffled words</source><translation>用打乱的词训练</translation></message>
<message><source>Stability</source><translation>稳定性</translation></message>
<message><source>Stability by count</source><translation>稳定性与词频</translation></message>
<message><source>The query's neighbours</source><translation>查询的近邻</translation></message>
<message><source>Collocations</source><translation>搭配</translation></message>
<message><source>Neighbours in your text</source><translation>你的文本中的近邻</translation></message>
<message><source>With the words shuffled</source><translation>打乱词序后</translation></message>
<message><source>In your text</source><translation>你的文本</translation></message>
<message><source>Shuffled</source><translation>打乱后</translation></message>
<message><source>in {n} of {runs} runs</source><translation>{runs} 次中的 {n} 次</translation></message>
<message><source>{low:z.2f} to {high:z.2f}</source><translation>{low:z.2f} 至 {high:z.2f}</translation></message>
<message><source>No known fault was found. That does not make every neighbour true: test their stability, and add checks of your own under Scores.</source><translation>没有发现已知的问题。这不表示每个近邻都可靠：请检验稳定性，并在“得分”中添加自己的检查项。</translation></message>
<message><source>A run is diagnosed here once it has ended.</source><translation>训练结束后，会在这里给出诊断。</translation></message>
<message><source>Findings</source><translation>诊断</translation></message>
<message><source>Scores</source><translation>得分</translation></message>
<message><source>Shuffled and counted</source><translation>打乱与计数</translation></message>
<message><source>Settings</source><translation>设置</translation></message>
<message><source>Save a report…</source><translation>保存报告…</translation></message>
<message><source>It needs the text: open that first.</source><translation>这需要文本：请先打开。</translation></message>
<message><source>Trains five more times on resampled documents, and counts the runs in which each neighbour stays near.</source><translation>用重新抽样的文档再训练五次，统计每个近邻有几次仍然靠近。</translation></message>
<message><source>Are these stable? Test them</source><translation>这些稳定吗？检验一下</translation></message>
<message><source>A percentage is of the covered questions that passed: an analogy by its first answer, and a word of a group by having another among its {near} nearest. A decimal is Spearman's correlation with the ratings. Below each stands its 95% interval. A score on fewer than {fewest} different answers is grey.</source><translation>百分比是已覆盖的题目中通过的比例：类比看第一个答案，分组中的词看最近的 {near} 个词里是否有同组的词。小数是与评分的 Spearman 相关系数。下方是 95% 置信区间。不同答案少于 {fewest} 个的得分显示为灰色。</translation></message>
<message><source>Your own check:  tea, coffee, juice   or   man : king :: woman : queen</source><translation>你自己的检查项：茶, 咖啡, 果汁   或   男人 : 国王 :: 女人 : 女王</translation></message>
<message><source>Add a check</source><translation>添加检查项</translation></message>
<message><source>Add the standard sets</source><translation>添加标准题集</translation></message>
<message><source>Open questions…</source><translation>打开题集…</translation></message>
<message><source>Remove</source><translation>移除</translation></message>
<message><source>Choose files of analogies or rated pairs</source><translation>选择类比或评分词对文件</translation></message>
<message><source>Google's analogies, WordSim-353 and SimLex-999. They need the gensim extra.</source><translation>Google 类比题、WordSim-353 和 SimLex-999。需要 gensim 扩展。</translation></message>
<message><source>Four words a line, or two words and a rating.</source><translation>每行四个词，或两个词加一个评分。</translation></message>
<message><source>Question</source><translation>题目</translation></message>
<message><source>What failed, with {matrix} vectors</source><translation>使用{matrix}向量时未通过的题目</translation></message>
<message><source>What failed</source><translation>未通过的题目</translation></message>
<message><source>Scoring</source><translation>正在评分</translation></message>
<message><source>Click a score to see what failed.</source><translation>点击得分，查看未通过的题目。</translation></message>
<message><source>A run is scored here once it has ended.</source><translation>训练结束后，会在这里评分。</translation></message>
<message><source>Add</source><translation>添加</translation></message>
<message><source>Listing</source><translation>正在列出</translation></message>
<message><source>Tries a handful of variations on nine tenths of the text. Your own checks rank them if {checks} questions are covered, and otherwise the tenth that was held out.</source><translation>在十分之九的文本上尝试几种变化。如果你的检查项覆盖了 {checks} 道题，就用它们排序，否则用留出的十分之一。</translation></message>
<message><source>Held out: how often the model prefers a word's true partner in unseen text to another word's; 50% is chance. Unlike the loss, it is comparable across settings. It rewards prediction, which is not quite similarity.</source><translation>留出得分：在未见过的文本中，模型认为一个词真正的搭档胜过别的词的搭档的比例；50% 相当于瞎猜。与损失不同，它可以跨设置比较。它衡量的是预测能力，与相似度不完全相同。</translation></message>
<message><source>Within 30 s</source><translation>30 秒内</translation></message>
<message><source>Within 1 min</source><translation>1 分钟内</translation></message>
<message><source>Within 5 min</source><translation>5 分钟内</translation></message>
<message><source>Within 30 min</source><translation>30 分钟内</translation></message>
<message><source>{value:.1%}
{low:.1f} to {high:.1f}</source><translation>{value:.1%}
{low:.1f} 至 {high:.1f}</translation></message>
<message><source>Setting</source><translation>设置</translation></message>
<message><source>Why</source><translation>理由</translation></message>
<message><source>Time to search</source><translation>搜索时间</translation></message>
<message><source>Find better settings</source><translation>寻找更好的设置</translation></message>
<message><source>Architecture</source><translation>架构</translation></message>
<message><source>Time</source><translation>用时</translation></message>
<message><source>Held out</source><translation>留出得分</translation></message>
<message><source>Your checks</source><translation>你的检查项</translation></message>
<message><source>Train with the chosen row</source><translation>用所选的行训练</translation></message>
<message><source>THE NEXT RUN</source><translation>下一次训练</translation></message>
<message><source>Automatic settings</source><translation>自动设置</translation></message>
<message><source>Trials</source><translation>试验</translation></message>
<message><source>collapsed</source><translation>已坍缩</translation></message>
<message><source>
(the first)</source><translation>
（起点）</translation></message>
<message><source>Your choice.</source><translation>由你指定。</translation></message>
<message><source>Training {runs} more times</source><translation>正在再训练 {runs} 次</translation></message>
<message><source>Training on shuffled words</source><translation>正在用打乱的词训练</translation></message>
<message><source>Trying settings</source><translation>正在尝试各种设置</translation></message>
<message><source>Training each side</source><translation>正在训练两侧</translation></message>
<message><source>Count by rank</source><translation>词频与排名</translation></message>
<message><source>No cap</source><translation>不限</translation></message>
<message><source>Vocabulary cap</source><translation>词表上限</translation></message>
<message><source>Keep only this many of the commonest words. 0 is no cap.</source><translation>只保留这么多最常见的词。0 表示不限。</translation></message>
<message><source>Rare words</source><translation>低频词</translation></message>
<message><source>Dropping a word closes its gap. &lt;unk&gt; keeps its place, and gets a vector.</source><translation>去掉一个词后，前后的词会靠拢。&lt;unk&gt; 则保留位置，并得到一个向量。</translation></message>
<message><source>Subsampling</source><translation>降采样</translation></message>
<message><source>Grey: in the text. Blue: what one epoch sees. Dashed: the last word kept.</source><translation>灰色：文本中的词频。蓝色：一轮中见到的。虚线：保留的最后一个词。</translation></message>
<message><source>The vocabulary keeps {kept_words:,} words, which are {kept_share:.1%} of the tokens.

After subsampling, an epoch sees about {tokens:,.0f} tokens: {share:.0%} of the text.</source><translation>词表保留 {kept_words:,} 个词，占全部词次的 {kept_share:.1%}。

降采样后，一轮约见到 {tokens:,.0f} 个词次，占文本的 {share:.0%}。</translation></message>
<message><source>Drop them</source><translation>去掉</translation></message>
<message><source>Map to &lt;unk&gt;</source><translation>映射为 &lt;unk&gt;</translation></message>
<message><source>COUNT BY RANK</source><translation>词频与排名</translation></message>
<message><source>Values to keep</source><translation>要保留的值</translation></message>
<message><source>A value or a range</source><translation>一个值或一个范围</translation></message>
<message><source>Or a range: 1900..1945</source><translation>或范围：1900..1945</translation></message>
<message><source>Keep these</source><translation>只保留这些</translation></message>
<message><source>Keep all</source><translation>全部保留</translation></message>
<message><source>FILTER BY LABEL</source><translation>按标签筛选</translation></message>
<message><source>Keep upper and lower case</source><translation>区分大小写</translation></message>
<message><source>Tell Apple from apple. It splits the evidence, so it needs more text.</source><translation>区分 Apple 和 apple。这会分散证据，因此需要更多文本。</translation></message>
<message><source>Drop numbers</source><translation>去掉数字</translation></message>
<message><source>Leave out tokens such as 1,250 and 3.14. COVID-19 stays.</source><translation>略去 1,250 和 3.14 这样的词。COVID-19 会保留。</translation></message>
<message><source>Join phrases</source><translation>合并短语</translation></message>
<message><source>Join pairs that belong together, such as united_states. They are found in the full read.</source><translation>合并固定搭配，如 united_states。完整读取时才会找出它们。</translation></message>
<message><source>Keep exact repeats</source><translation>保留完全重复的文档</translation></message>
<message><source>A document of eight tokens or more that stands twice is usually a copy, and would count its words twice.</source><translation>八个词以上的文档出现两次，通常是副本，会使其中的词被重复计数。</translation></message>
<message><source>Drop boilerplate</source><translation>去掉套话</translation></message>
<message><source>Leave out passages that stand again and again, such as signatures.</source><translation>略去反复出现的段落，如签名。</translation></message>
<message><source>Text columns</source><translation>文本列</translation></message>
<message><source>User dictionary</source><translation>用户词典</translation></message>
<message><source>Words to keep whole, such as 收到 or C++</source><translation>不拆分的词，如 收到 或 C++</translation></message>
<message><source>Stop words</source><translation>停用词</translation></message>
<message><source>Words to leave out. None by default.</source><translation>要略去的词。默认没有。</translation></message>
<message><source>Columns to read; short ones become labels</source><translation>要读取的列；较短的列会成为标签</translation></message>
<message><source>Encoding</source><translation>编码</translation></message>
<message><source>How the bytes become letters. Change it if accents or Chinese look wrong.</source><translation>字节如何变成文字。如果出现乱码，请修改它。</translation></message>
<message><source>One document</source><translation>一篇文档</translation></message>
<message><source>A word's context never reaches into another document.</source><translation>一个词的上下文不会跨越文档。</translation></message>
<message><source>Sheet</source><translation>工作表</translation></message>
<message><source>The sheet of the workbook to read.</source><translation>要读取的工作表。</translation></message>
<message><source>First row</source><translation>第一行</translation></message>
<message><source>Whether the table starts with the names of its columns.</source><translation>表格是否以列名开头。</translation></message>
<message><source>Cut the text</source><translation>切分方式</translation></message>
<message><source>“At spaces only” is for text that is already cut into words, or ids.</source><translation>“只按空格”用于已经分好词的文本或编号。</translation></message>
<message><source>Names</source><translation>列名</translation></message>
<message><source>Data</source><translation>数据</translation></message>
<message><source>One word a line, or with commas between.</source><translation>每行一个词，或用逗号分隔。</translation></message>
<message><source>Detect</source><translation>自动识别</translation></message>
<message><source>A line</source><translation>一行</translation></message>
<message><source>A paragraph</source><translation>一段</translation></message>
<message><source>Most text</source><translation>文本最多的</translation></message>
<message><source>Into words</source><translation>分词</translation></message>
<message><source>At spaces only</source><translation>只按空格</translation></message>
<message><source>Add a list…</source><translation>添加词表…</translation></message>
<message><source>Look through it: the English one holds “computer”, “good” and “man”.</source><translation>请先浏览一遍：英文词表里有 computer、good 和 man。</translation></message>
<message><source>DOCUMENTS</source><translation>文档</translation></message>
<message><source>WORDS</source><translation>词语</translation></message>
<message><source>A {boundaries} (detected)</source><translation>每{boundaries}（自动识别）</translation></message>
<message><source>{found} (detected)</source><translation>{found}（自动识别）</translation></message>
<message><source>{chosen} (most text)</source><translation>{chosen}（文本最多）</translation></message>
<message><source> (detected)</source><translation>（自动识别）</translation></message>
<message><source>From</source><translation>来源</translation></message>
<message><source>Your text</source><translation>你的文本</translation></message>
<message><source>Its tokens</source><translation>分词结果</translation></message>
<message><source>Preview</source><translation>预览</translation></message>
<message><source>Read</source><translation>读取</translation></message>
<message><source>Read it all, and see what it holds.</source><translation>全部读取，看看其中有什么。</translation></message>
<message><source>Read and train</source><translation>读取并训练</translation></message>
<message><source>{files:,} files, </source><translation>{files:,} 个文件，</translation></message>
<message><source>Add files…</source><translation>添加文件…</translation></message>
<message><source>Add a folder…</source><translation>添加文件夹…</translation></message>
<message><source>and {count} more</source><translation>及另外 {count} 项</translation></message>
<message><source>Looking at the text</source><translation>正在查看文本</translation></message>
<message><source>Read as {choices}.</source><translation>读取方式：{choices}。</translation></message>
<message><source>Adds it to the user dictionary, and reads the text again. Train again to give it a vector.</source><translation>把它加入用户词典，并重新读取文本。再训练一次，它就有向量了。</translation></message>
<message><source>Search the text</source><translation>搜索文本</translation></message>
<message><source>Keep it as one word</source><translation>保留为一个词</translation></message>
<message><source>Searching the text</source><translation>正在搜索文本</translation></message>
<message><source>Any text, however it was cut into words</source><translation>任意文字，不论如何分词</translation></message>
<message><source>Each place where it stands is listed here. Double-click one for its whole document.</source><translation>它出现的每一处都会列在这里。双击可查看整篇文档。</translation></message>
<message><source> On its own, it is cut as: {items}.</source><translation> 单独出现时切分为：{items}。</translation></message>
<message><source>Read as one word {times:,} time(s).</source><translation>有 {times:,} 次被读作一个词。</translation></message>
<message><source>Never read as one word.</source><translation>从未被读作一个词。</translation></message>
<message><source>nothing</source><translation>无</translation></message>
<message><source>documents</source><translation>文档</translation></message>
<message><source>tokens</source><translation>词次</translation></message>
<message><source>distinct words</source><translation>不同的词</translation></message>
<message><source>exact repeats dropped</source><translation>去掉的重复文档</translation></message>
<message><source>filtered out</source><translation>筛除的文档</translation></message>
<message><source>files skipped</source><translation>跳过的文件</translation></message>
<message><source>File</source><translation>文件</translation></message>
<message><source>How it was read</source><translation>读取方式</translation></message>
<message><source>Documents</source><translation>文档</translation></message>
<message><source>Phrase</source><translation>短语</translation></message>
<message><source>Open a text to see its counts, its files and its labels here.</source><translation>打开文本后，可在这里查看它的统计、文件和标签。</translation></message>
<message><source>Files</source><translation>文件</translation></message>
<message><source>Phrases</source><translation>短语</translation></message>
<message><source>PHRASES</source><translation>短语</translation></message>
<message><source>FILES</source><translation>文件</translation></message>
<message><source>Overview</source><translation>概览</translation></message>
<message><source>Run {count}</source><translation>训练 {count}</translation></message>
<message><source>Center vs context</source><translation>中心与上下文</translation></message>
<message><source>Quality</source><translation>质量</translation></message>
<message><source>Compare</source><translation>比较</translation></message>
<message><source>Learn</source><translation>学习</translation></message>
<message><source>Text</source><translation>文本</translation></message>
<message><source>How wrong the model's guesses are: the mean over each stretch of training. The dashed line is a model that knows nothing. The loss shows that training works; it cannot compare different settings.</source><translation>模型猜错的程度：每段训练的平均值。虚线是一无所知的模型。损失说明训练在起作用，但不能用来比较不同的设置。</translation></message>
<message><source>LOSS</source><translation>损失</translation></message>
<message><source>Learning rate by epoch</source><translation>各轮学习率</translation></message>
<message><source>Its curve is drawn here during training.</source><translation>训练时，曲线会画在这里。</translation></message>
<message><source>per prediction</source><translation>每次预测</translation></message>
<message><source>unexplained</source><translation>未解释的比例</translation></message>
<message><source>{loss:.3f} {meaning}, by epoch</source><translation>{meaning} {loss:.3f}，按轮</translation></message>
<message><source>RATE</source><translation>学习率</translation></message>
<message><source>Unpin</source><translation>取消固定</translation></message>
<message><source>Pinned words</source><translation>固定的词</translation></message>
<message><source>Pin a second word.</source><translation>请再固定一个词。</translation></message>
<message><source>cosine with {words}</source><translation>与 {words} 的余弦</translation></message>
<message><source>Cosine with {words}, by epoch</source><translation>各轮与 {words} 的余弦</translation></message>
<message><source>PINNED</source><translation>已固定</translation></message>
<message><source>The first {curves} sets of the Quality tab that are well covered, on up to {questions} questions of each.</source><translation>“质量”页中覆盖良好的前 {curves} 个题集，每个最多取 {questions} 道题。</translation></message>
<message><source>Scores by epoch</source><translation>各轮得分</translation></message>
<message><source>too few words are known</source><translation>认识的词太少</translation></message>
<message><source>on model-labelled sets</source><translation>基于模型标注的题集</translation></message>
<message><source>SCORES</source><translation>得分</translation></message>
<message><source>Slows training for an audience, so that a run takes at least this long. The result is the same.</source><translation>为观众放慢训练，使一次训练至少持续这么久。结果不变。</translation></message>
<message><source>Full speed</source><translation>全速</translation></message>
<message><source>Over 15 s</source><translation>用时 15 秒</translation></message>
<message><source>Over 1 min</source><translation>用时 1 分钟</translation></message>
<message><source>Over 5 min</source><translation>用时 5 分钟</translation></message>
<message><source>{nbytes:,.0f} of {budget:,.0f} MB</source><translation>{nbytes:,.0f} MB（上限 {budget:,.0f} MB）</translation></message>
<message><source>{count} checkpoint(s), in {used}.</source><translation>{count} 个检查点，占用 {used}。</translation></message>
<message><source>Play the run again</source><translation>重放训练过程</translation></message>
<message><source>Pace</source><translation>节奏</translation></message>
<message><source>epoch {epoch:.3g}</source><translation>第 {epoch:.3g} 轮</translation></message>
<message><source>Go back through the run. It keeps {kept} The early ones are closer together.</source><translation>回看训练过程。现保留 {kept}前期的检查点更密。</translation></message>
<message><source>{divergence} The last good checkpoint is shown.</source><translation>{divergence} 现在显示的是最后一个正常的检查点。</translation></message>
<message><source>The run could not be kept for recovery. {problem}</source><translation>无法保存这次训练以供恢复。{problem}</translation></message>
<message><source>{name} has changed since that run, or its minimum count has, so the run cannot resume.</source><translation>{name} 或它的最低词频在那次训练之后有改动，因此无法继续。</translation></message>
<message><source>Workspaces</source><translation>工作区</translation></message>
<message><source>rare</source><translation>低频</translation></message>
<message><source>{found} of {runs} ±{high:.2f}</source><translation>{found}/{runs} ±{high:.2f}</translation></message>
<message><source>The document</source><translation>文档</translation></message>
<message><source>Concordance</source><translation>上下文索引</translation></message>
<message><source>Open the model's text to read its words there.</source><translation>打开模型的文本，即可在原文中阅读这些词。</translation></message>
<message><source>Analogy</source><translation>类比</translation></message>
<message><source>The plane that suits these four best, with {kept:.0%} of their variance. In all dimensions, the cosine between the arrows is {parallel:.2f}.</source><translation>最适合这四个词的平面，占其方差的 {kept:.0%}。在全部维度上，两个箭头的余弦为 {parallel:.2f}。</translation></message>
<message><source>In common</source><translation>共同点</translation></message>
<message><source>Usage</source><translation>用法</translation></message>
<message><source>Leaves out words that were seen fewer times than this. Those seen fewer than {rare_below} times are marked rare: their vectors are largely chance, and they crowd such lists.</source><translation>略去出现次数少于此值的词。少于 {rare_below} 次的词标为“低频”：它们的向量多半出于偶然，却常挤满这类列表。</translation></message>
<message><source>Any</source><translation>不限</translation></message>
<message><source>Seen at least</source><translation>至少出现</translation></message>
<message><source>Words that stand near both more often than chance, the most telling first, and how often they do so.</source><translation>在两个词附近出现得都比偶然更多的词，以及出现次数；最能说明问题的排在前面。</translation></message>
<message><source>The other word</source><translation>另一个词</translation></message>
<message><source>Near both {first} and</source><translation>同时靠近 {first} 和</translation></message>
<message><source>Shared contexts</source><translation>共同的上下文</translation></message>
<message><source>Type a word to see its neighbours, or click one on the map.

For an analogy, type
france - french + spanish
or
french : france :: spanish : ?

To fill in a blank, type
we must reduce the ___ deficit</source><translation>输入一个词查看它的近邻，或在地图上点击一个词。

做类比，请输入
国王 - 男人 + 女人
或
男人 : 国王 :: 女人 : ?

做填空，请输入
快递 ___ 很快</translation></message>
<message><source>Cosine compares directions; for a sum of words it is also called 3CosAdd. The dot product favours long vectors too. 3CosMul multiplies an analogy's cosines, so that no one word of it decides the answer.</source><translation>余弦比较方向；用于词的算式时也叫 3CosAdd。点积还偏向较长的向量。3CosMul 把类比中的余弦相乘，使答案不被其中某一个词左右。</translation></message>
<message><source>Dot product</source><translation>点积</translation></message>
<message><source>Pin. A pinned word leaves a trail over the run.</source><translation>固定. 固定的词会留下训练过程中的轨迹。</translation></message>
<message><source>Add to the open word list</source><translation>加入当前词单</translation></message>
<message><source>Measure</source><translation>度量</translation></message>
<message><source>Docs</source><translation>文档</translation></message>
<message><source>Near spellings</source><translation>相近的写法</translation></message>
<message><source>Search the text for it</source><translation>在文本中搜索它</translation></message>
<message><source>, seen {counts:,} times</source><translation>，出现 {counts:,} 次</translation></message>
<message><source>Predicted for: {asked}</source><translation>填空预测：{asked}</translation></message>
<message><source>Nearest to {asked}{seen}</source><translation>{asked} 的近邻{seen}</translation></message>
<message><source>Score</source><translation>得分</translation></message>
<message><source>Added to the list {name}</source><translation>已加入词单 {name}</translation></message>
<message><source>Once training starts, a word's neighbours appear here.</source><translation>训练开始后，词的近邻会显示在这里。</translation></message>
<message><source>Query</source><translation>查询</translation></message>
<message><source>A word, a - b + c, or a ___ to fill</source><translation>一个词、a - b + c，或用 ___ 填空</translation></message>
<message><source>Docs: the documents with this value that hold the words. Share: their part of all that hold the words. Rate: their part of all the documents with this value, which is the fairer one where values differ in size.</source><translation>文档：带这个值且含这些词的文档数。比例：它们占所有含这些词的文档的比例。比率：它们占所有带这个值的文档的比例；各值的文档数不同时，比率更公平。</translation></message>
<message><source>Rate</source><translation>比率</translation></message>
<message><source>{count:,} documents, by</source><translation>{count:,} 篇文档，按</translation></message>
<message><source>Documents by label</source><translation>按标签统计的文档</translation></message>
<message><source>This text has no labels, such as a rating or a year.</source><translation>这份文本没有评分、年份之类的标签。</translation></message>
<message><source>(none)</source><translation>（无）</translation></message>
<message><source>Each group's share of the occurrences, and the words that stand by it far more than by the others. Any word gives groups, whether it has several senses or not.</source><translation>每组占全部出现次数的比例，以及在这一组附近比在其他组附近常见得多的词。任何词都能分组，不论它是否真有多个义项。</translation></message>
<message><source>Number of usage groups</source><translation>用法组数</translation></message>
<message><source>Usage group</source><translation>用法组</translation></message>
<message><source>Any word clusters</source><translation>任何词都能聚类</translation></message>
<message><source>{n} groups</source><translation>{n} 组</translation></message>
<message><source>Of {which}, {moved:,} moved further than in a random split of the same documents by over {margin:.2f}, the margin of chance.</source><translation>在 {which}中，有 {moved:,} 个比在同样文档的随机拆分中多移动了 {margin:.2f}（偶然的幅度）以上。</translation></message>
<message><source>{count:,} words</source><translation>{count:,} 个词</translation></message>
<message><source>Once aligned, {which} lie a median of {distances:.2f} apart. Another seed alone moves words too: to compare usage, split one corpus by a label.</source><translation>对齐后，{which}的距离中位数为 {distances:.2f}。仅仅换一个种子也会使词移动：要比较用法，请按标签拆分同一份语料。</translation></message>
<message><source>The two have {count} word(s) in common. A comparison needs {fewest}.</source><translation>两者共有 {count} 个词。比较至少需要 {fewest} 个。</translation></message>
<message><source> seen {floor} times on each side</source><translation>（两侧各至少出现 {floor} 次）</translation></message>
<message><source>A word's nearest neighbour has a mean cosine of {ours:.2f} in your text, and of {by_chance:.2f} with its words shuffled, where nothing can be learnt. So a cosine of {by_chance:.2f} is no evidence on its own.</source><translation>一个词与最近邻的平均余弦，在你的文本中是 {ours:.2f}，打乱词序（无从学习）后是 {by_chance:.2f}。因此，{by_chance:.2f} 的余弦本身不能说明什么。</translation></message>
<message><source>{name}, shuffled</source><translation>{name}（已打乱）</translation></message>
<message><source>It had {epoch:.3g} epoch(s) at a rate of {lr:g}, where this text calls for {epochs} at {usual_lr:g}.</source><translation>它以学习率 {lr:g} 训练了 {epoch:.3g} 轮，而这份文本需要以 {usual_lr:g} 训练 {epochs} 轮。</translation></message>
<message><source>Two random raw vectors have a mean cosine of {cosine:.2f}</source><translation>两个随机原始向量的平均余弦为 {cosine:.2f}</translation></message>
<message><source>One direction dominates</source><translation>一个方向占主导</translation></message>
<message><source>Train at a rate of {rate:g}</source><translation>用学习率 {rate:g} 训练</translation></message>
<message><source>The loss ran away at a rate of {lr:g}. These vectors are from epoch {epoch:.2g}.</source><translation>学习率为 {lr:g} 时损失失控。这些向量来自第 {epoch:.2g} 轮。</translation></message>
<message><source>Train with automatic settings</source><translation>用自动设置训练</translation></message>
<message><source>{alike}, so neighbours are mostly noise. Subtracting the mean hides that. {passes}</source><translation>{alike}，因此近邻多半是噪声。减去均值只会掩盖这一点。{passes}</translation></message>
<message><source>One direction holds {share:.0%} of the raw vectors, since every word stands most often by the commonest ones.</source><translation>一个方向占了原始向量的 {share:.0%}，因为每个词最常挨着的都是最常见的词。</translation></message>
<message><source>It has {tokens:,} tokens, and {words_seen:,} words are seen 100 times or more. The neighbours of the others are largely chance. Add text if you can; collocations serve better here.</source><translation>它有 {tokens:,} 个词次，其中 {words_seen:,} 个词出现 100 次以上。其余词的近邻多半出于偶然。请尽量增加文本；在这里，搭配统计更有用。</translation></message>
<message><source>{share:.0%} of the tokens are words that {why}, and have no vector.</source><translation>{share:.0%} 的词次属于{why}的词，没有向量。</translation></message>
<message><source>Each true pair is set against {negatives:,} random words, of a vocabulary of {size:,}. That is {times:.0f} times the usual work, and pushes all the vectors one way; 5 to 15 is enough.</source><translation>每个真实词对要与 {negatives:,} 个随机词对比，而词表有 {size:,} 个词。工作量是平常的 {times:.0f} 倍，还会把所有向量推向一个方向；5 到 15 个就够了。</translation></message>
<message><source>{share:.0%} of the vectors are under twice their first length, so their directions are chance.</source><translation>{share:.0%} 的向量不到初始长度的两倍，因此它们的方向出于偶然。</translation></message>
<message><source>{share:.0%} of the passages of {passage} words stood before, and so count more than once.</source><translation>{passage} 个词的片段中，有 {share:.0%} 此前出现过，因此被重复计数。</translation></message>
<message><source>Two random words have a mean cosine of {cosine:.2f} here, so every pair looks alike.</source><translation>这里两个随机词的平均余弦为 {cosine:.2f}，因此任意两个词都显得相似。</translation></message>
<message><source>The {commonest} commonest words take {share:.0%} of the places in other words' ten nearest.</source><translation>最常见的 {commonest} 个词，占了其他词十个最近邻中 {share:.0%} 的位置。</translation></message>
<message><source>are past the vocabulary's cap</source><translation>超出词表上限</translation></message>
<message><source>are seen fewer than {min_count:,} times</source><translation>出现少于 {min_count:,} 次</translation></message>
<message><source>Train with 5 negatives</source><translation>用 5 个负样本训练</translation></message>
<message><source>Train with a minimum count of {floor:,}</source><translation>用最低词频 {floor:,} 训练</translation></message>
<message><source>Read it without repeats, and train</source><translation>去掉重复后重新读取并训练</translation></message>
<message><source>{share:.0%} of the text is passages that stand again and again, such as “{passage}”. Their words become each other's neighbours.</source><translation>文本的 {share:.0%} 是反复出现的片段，如“{passage}”。其中的词会成为彼此的近邻。</translation></message>
<message><source>Training diverged</source><translation>训练发散了</translation></message>
<message><source>It fell to {lowest:.2f}, and then rose to {losses:.2f}. The commonest words take too large steps, as they do at a high rate, or in a wide window with little subsampling.</source><translation>损失先降到 {lowest:.2f}，又升到 {losses:.2f}。最常见的词步子太大；学习率高，或窗口宽而降采样少时都会这样。</translation></message>
<message><source>Train for {epochs:,} epochs</source><translation>训练 {epochs:,} 轮</translation></message>
<message><source>The space has collapsed</source><translation>向量空间坍缩了</translation></message>
<message><source>Raw counts mostly measure frequency</source><translation>原始计数主要反映词频</translation></message>
<message><source>The corpus is small</source><translation>语料太小</translation></message>
<message><source>Train with no cap on the vocabulary</source><translation>不限词表大小，重新训练</translation></message>
<message><source>Train with a minimum count of {lower}</source><translation>用最低词频 {lower} 训练</translation></message>
<message><source>Much of the text is left out</source><translation>很多文本被略去了</translation></message>
<message><source>There are too many negatives</source><translation>负样本太多</translation></message>
<message><source>Rare words are still near their random start</source><translation>低频词仍接近随机初始值</translation></message>
<message><source>Documents are duplicated</source><translation>文档有重复</translation></message>
<message><source>Read it without them, and train</source><translation>去掉它们后重新读取并训练</translation></message>
<message><source>One of the {dim} directions holds {share:.0%} of the variance. It often follows frequency.</source><translation>{dim} 个方向中的一个占了方差的 {share:.0%}。它往往与词频相关。</translation></message>
<message><source>Rank by cosine</source><translation>按余弦排序</translation></message>
<message><source>Train with more subsampling</source><translation>加强降采样后训练</translation></message>
<message><source>Frequent words crowd the neighbours</source><translation>高频词挤占了近邻</translation></message>
<message><source>Weigh them by PPMI</source><translation>用 PPMI 加权</translation></message>
<message><source>Compare with shuffled words</source><translation>与打乱的词比较</translation></message>
<message><source>Much of the text is boilerplate</source><translation>很多文本是套话</translation></message>
<message><source>Subtract the mean</source><translation>减去均值</translation></message>
<message><source>The loss rebounds</source><translation>损失出现反弹</translation></message>
<message><source>It is undertrained</source><translation>训练不足</translation></message>
<message><source>{passes} The rarer words' vectors have grown to {rare:.1f} times the length of the commonest ones', as they do when their few sentences are learnt by heart.</source><translation>{passes} 低频词的向量已长到最常见词的 {rare:.1f} 倍，这是它们仅有的几句话被死记硬背的表现。</translation></message>
<message><source>Remove it</source><translation>去除它</translation></message>
<message><source>It is overtrained</source><translation>训练过度</translation></message>
<message><source>{name} is too small to hold a part of it out. Add more text.</source><translation>{name} 太小，无法留出一部分。请增加文本。</translation></message>
<message><source>It should hold four words a line, or two words and a rating.</source><translation>每行应有四个词，或两个词加一个评分。</translation></message>
<message><source>{name} has more than {most:,} questions, the limit.</source><translation>{name} 的题目超过 {most:,} 道的上限。</translation></message>
<message><source>{name} holds no question. {forms}</source><translation>{name} 中没有题目。{forms}</translation></message>
<message><source>Line {number:,} of {name} has {count} word(s), not {width}. {forms}</source><translation>{name} 的第 {number:,} 行有 {count} 个词，而不是 {width} 个。{forms}</translation></message>
<message><source>The group “{section}” of {name} has more than {most} words, the limit.</source><translation>{name} 中的分组“{section}”超过 {most} 个词的上限。</translation></message>
<message><source>Line {number:,} of {name} cannot be read: {error}.</source><translation>无法读取 {name} 的第 {number:,} 行：{error}。</translation></message>
<message><source>Line {number:,} of {name} has no rating in column {column}, or lacks a word.</source><translation>{name} 的第 {number:,} 行在第 {column} 列没有评分，或缺少词。</translation></message>
<message><source>English</source><translation>英文</translation></message>
<message><source>Chinese</source><translation>中文</translation></message>
<message><source>Google analogies</source><translation>Google 类比题</translation></message>
<message><source>The standard sets come with gensim:  pip install 'w2v-studio[gensim]'</source><translation>标准题集随 gensim 提供：pip install 'w2v-studio[gensim]'</translation></message>
<message><source>groups</source><translation>分组</translation></message>
<message><source>pairs</source><translation>词对</translation></message>
<message><source>analogies</source><translation>类比</translation></message>
<message><source>{words} with {items}</source><translation>{words} 与 {items}</translation></message>
<message><source>{name} (model-labelled)</source><translation>{name}（模型标注）</translation></message>
<message><source>A check holds words.</source><translation>检查项中应当是词。</translation></message>
<message><source>Write an analogy with its answer, which is a new word:  man : king :: woman : queen</source><translation>类比要连同答案一起写，答案应是一个新词：男人 : 国王 :: 女人 : 女王</translation></message>
<message><source>Name from 2 to {most} different words that belong together.</source><translation>请给出 2 到 {most} 个属于同一类的不同的词。</translation></message>
<message><source>Dimensions</source><translation>维度</translation></message>
<message><source>Earlier text</source><translation>此前的文本</translation></message>
<message><source>Tokens</source><translation>词次</translation></message>
<message><source>{status} at epoch {epoch:.3g}</source><translation>第 {epoch:.3g} 轮时{status}</translation></message>
<message><source>diverged</source><translation>发散</translation></message>
<message><source>stopped</source><translation>停止</translation></message>
<message><source>Ended</source><translation>结束</translation></message>
<message><source>Mean</source><translation>均值</translation></message>
<message><source>Joined</source><translation>拼接</translation></message>
<message><source>{covered:,} of {total:,}{warning}</source><translation>{covered:,}/{total:,}{warning}</translation></message>
<message><source>{value}{interval} on {coverage}</source><translation>{value}{interval}，覆盖 {coverage}</translation></message>
<message><source>{low:.0f} to {high:.0%}</source><translation>{low:.0f} 至 {high:.0%}</translation></message>
<message><source>, too few</source><translation>, 太少</translation></message>
<message><source>, few answers</source><translation>, 答案少</translation></message>
<message><source>rated {ratings:g}, cosine {results:z.2f}</source><translation>评分 {ratings:g}，余弦 {results:z.2f}</translation></message>
<message><source>got {words}</source><translation>得到 {words}</translation></message>
<message><source>a word is not in the vocabulary</source><translation>有词不在词表中</translation></message>
<message><source>; the answer is number {rank:g}</source><translation>；答案排在第 {rank:g} 位</translation></message>
<message><source>in {found} of {runs} runs, {low:z.2f} to {high:z.2f}</source><translation>{runs} 次中的 {found} 次，{low:z.2f} 至 {high:z.2f}</translation></message>
<message><source>Stability takes from 2 to {most_runs} runs, not {runs}.</source><translation>稳定性检验需要 2 到 {most_runs} 次训练，而不是 {runs} 次。</translation></message>
<message><source>1,000 or more</source><translation>1,000 及以上</translation></message>
<message><source>100 to 999</source><translation>100 至 999</translation></message>
<message><source>20 to 99</source><translation>20 至 99</translation></message>
<message><source>under 20</source><translation>少于 20</translation></message>
<message><source>{count} tried, and ranked on {measure}. {verdict}{skipped}</source><translation>试了 {count} 个，按{measure}排序。{verdict}{skipped}</translation></message>
<message><source>None did better than the first.</source><translation>没有比起点更好的。</translation></message>
<message><source> {left_out} more did not fit the time, or diverged.</source><translation> 另有 {left_out} 个因时间不够或发散而未计入。</translation></message>
<message><source>One run takes {needed}, so {seconds:g} s is too little. Allow more time.</source><translation>训练一次需要{needed}，{seconds:g} 秒不够。请多给些时间。</translation></message>
<message><source>Every run diverged. Lower the learning rate.</source><translation>每次训练都发散了。请降低学习率。</translation></message>
<message><source>your checks</source><translation>你的检查项</translation></message>
<message><source>held-out text</source><translation>留出的文本</translation></message>
<message><source>The best is clearly ahead of the first.</source><translation>最好的一个明显优于起点。</translation></message>
<message><source>The best leads the first, but that could be chance.</source><translation>最好的一个领先于起点，但这可能是偶然。</translation></message>
<message><source>{both:,} documents are on both sides. Choose values that do not overlap.</source><translation>有 {both:,} 篇文档同时属于两侧。请选择互不重叠的值。</translation></message>
<message><source>The side “{where}” has about {tokens:,} tokens, too few to train on.</source><translation>“{where}”这一侧约有 {tokens:,} 个词次，不足以训练。</translation></message>
<message><source>One side has fewer than two words that reach the minimum count. Lower it.</source><translation>有一侧达到最低词频的词不足两个。请降低最低词频。</translation></message>
<message><source>{path} is also an input. Choose another name for the output.</source><translation>{path} 也是输入文件。请为输出另选一个名字。</translation></message>
<message><source>Cannot write {path}: it is a folder or a device. Give a file name.</source><translation>无法写入 {path}：它是文件夹或设备。请给出文件名。</translation></message>
<message><source>Cannot write {path}: {strerror}.</source><translation>无法写入 {path}：{strerror}。</translation></message>
<message><source>Something went wrong: {items}</source><translation>出错了：{items}</translation></message>
<message><source>The background process was closed.</source><translation>后台进程已关闭。</translation></message>
<message><source>A background process stopped unexpectedly. Try again.</source><translation>一个后台进程意外停止。请重试。</translation></message>
<message><source>text8: Wikipedia text to train on</source><translation>text8：用于训练的维基百科文本</translation></message>
<message><source>GloVe vectors, 50 dimensions</source><translation>GloVe 向量，50 维</translation></message>
<message><source>GloVe vectors, 100 dimensions</source><translation>GloVe 向量，100 维</translation></message>
<message><source>GloVe vectors, 300 dimensions</source><translation>GloVe 向量，300 维</translation></message>
<message><source>Cannot download {name}. Check the connection, and try again. ({error})</source><translation>无法下载 {name}。请检查网络连接后重试。（{error}）</translation></message>
<message><source>{path} has format version {stored}, and this W2V Studio reads up to {version}. Upgrade to open it.</source><translation>{path} 的格式版本是 {stored}，而这个 W2V Studio 最高支持 {version}。请升级后再打开。</translation></message>
<message><source>Cannot open {path}: {strerror}.</source><translation>无法打开 {path}：{strerror}。</translation></message>
<message><source>{path} is damaged, or is not a W2V Studio model ({error}).</source><translation>{path} 已损坏，或不是 W2V Studio 模型（{error}）。</translation></message>
<message><source>A report's name ends in .html, not {name}.</source><translation>报告的文件名应以 .html 结尾，而不是 {name}。</translation></message>
<message><source>{choice} vectors, {postprocess}</source><translation>{choice}向量，{postprocess}</translation></message>
<message><source>Words with broken bytes, which became �</source><translation>含有损坏字节（已变为 �）的词</translation></message>
<message><source>Rows left out for values that are not numbers, or too large</source><translation>因数值无效或过大而略去的行</translation></message>
<message><source>Vectors of zeros, which are near nothing</source><translation>不靠近任何词的零向量</translation></message>
<message><source>Read at least one word, not {limit}.</source><translation>至少读取一个词，而不是 {limit} 个。</translation></message>
<message><source>its header claims {rows:,} words, far more than its {size:,} bytes can hold</source><translation>文件头声称有 {rows:,} 个词，远非它的 {size:,} 字节所能容纳</translation></message>
<message><source>it holds no vectors</source><translation>其中没有向量</translation></message>
<message><source>it needs more than the {free:,.1f} GB of memory that is free. Open only its first words</source><translation>所需内存超过可用的 {free:,.1f} GB。请只打开前面的词</translation></message>
<message><source>The metadata's first line, “{named}”, was taken for a header.</source><translation>元数据的第一行“{named}”已被当作表头。</translation></message>
<message><source>it has {count:,} vectors, and its metadata {named:,} words</source><translation>其中有 {count:,} 个向量，而元数据有 {named:,} 个词</translation></message>
<message><source>its words are not in UTF-8. Save it again in that encoding</source><translation>其中的词不是 UTF-8 编码。请用这种编码重新保存</translation></message>
<message><source>Repeats of a word that were left out</source><translation>已略去的重复词</translation></message>
<message><source>its values are not numbers</source><translation>其中的值不是有效的数</translation></message>
<message><source>Cannot open {path} as vectors: {error}.</source><translation>无法把 {path} 作为向量打开：{error}。</translation></message>
<message><source>Its header claims {rows:,} words, and it has {count:,}.</source><translation>文件头声称有 {rows:,} 个词，实际有 {count:,} 个。</translation></message>
<message><source>it has {count:,} rows, and its header claims {rows:,}</source><translation>其中有 {count:,} 行，而文件头声称有 {rows:,} 行</translation></message>
<message><source>{what}: {count:,}, such as {examples}.</source><translation>{what}：{count:,} 个，如 {examples}。</translation></message>
<message><source>it holds sparse vectors. Make them dense first, for instance by scikit-learn's TruncatedSVD</source><translation>其中是稀疏向量。请先把它们变成稠密向量，例如用 scikit-learn 的 TruncatedSVD</translation></message>
<message><source>it is a gensim pickle, which could run code if it were opened. If you trust it, convert it in Python: gensim.models.KeyedVectors.load(PATH).save_word2vec_format('vectors.txt'), with .wv before .save for a whole model</source><translation>这是 gensim 的 pickle 文件，打开它可能会执行代码。如果你信任它，请在 Python 中转换：gensim.models.KeyedVectors.load(PATH).save_word2vec_format('vectors.txt')；若是完整模型，在 .save 之前加上 .wv</translation></message>
<message><source>it is a fastText .bin model. Open the .vec file that came with it, or convert it in Python: gensim.models.fasttext.load_facebook_vectors(PATH).save_word2vec_format('vectors.txt')</source><translation>这是 fastText 的 .bin 模型。请打开随附的 .vec 文件，或在 Python 中转换：gensim.models.fasttext.load_facebook_vectors(PATH).save_word2vec_format('vectors.txt')</translation></message>
<message><source>it is one array, with no words. Save both: numpy.savez(PATH, words=words, vectors=vectors)</source><translation>这只是一个数组，没有词。请把两者一起保存：numpy.savez(PATH, words=words, vectors=vectors)</translation></message>
<message><source>it is a folder or a device</source><translation>它是文件夹或设备</translation></message>
<message><source>its first line is too long for a vector</source><translation>第一行太长，不像向量</translation></message>
<message><source>its header claims {count:,} words of {dim:,} numbers; the limits are 1 to {most_words:,} and 1 to {dimensions:,}</source><translation>文件头声称有 {count:,} 个词、每个 {dim:,} 维；允许的范围分别是 1 到 {most_words:,} 和 1 到 {dimensions:,}</translation></message>
<message><source>it is an archive of {count:,} files. Unpack it, and open one</source><translation>这是含 {count:,} 个文件的压缩包。请解压后打开其中一个</translation></message>
<message><source>line {line:,} does not hold exactly {dim:,} numbers after its word, as the others do</source><translation>第 {line:,} 行与其他行不同，词后面不是恰好 {dim:,} 个数</translation></message>
<message><source>it has numbers and no words. Put the Projector's metadata beside it, as {stem}_metadata.tsv</source><translation>其中只有数，没有词。请把 Projector 的元数据放在旁边，命名为 {stem}_metadata.tsv</translation></message>
<message><source>it is cut short, in the middle of a row</source><translation>文件在一行中间被截断</translation></message>
<message><source>it does not hold one array of words and one matrix with a row for each</source><translation>其中不是一个词数组加一个每词一行的矩阵</translation></message>
<message><source>it has a line of more than {most:,} bytes, the limit</source><translation>有一行超过 {most:,} 字节的上限</translation></message>
<message><source>it has a word of more than {most:,} bytes, so it is damaged</source><translation>有一个词超过 {most:,} 字节，文件已损坏</translation></message>
<message><source>text stands after its numbers. Put the words first, and nothing after the numbers</source><translation>数字后面还有文字。请把词放在最前面，数字之后不要再有内容</translation></message>
<message><source>its lines are not each a word and then numbers</source><translation>它的各行不是“一个词加若干数”的形式</translation></message>
<message><source>{titles} lines above the first vector were passed over.</source><translation>已略过第一个向量上方的 {titles} 行。</translation></message>
<message><source>an array is damaged, or pickled ({error}). Save its words as numpy.array(words, str)</source><translation>有一个数组已损坏，或是 pickle（{error}）。请用 numpy.array(words, str) 保存词</translation></message>
<message><source>Say which format to write {path} in: {items}.</source><translation>请指明 {path} 的格式：{items}。</translation></message>
<message><source>Other tools read {format} uncompressed. Name it {name}.</source><translation>其他工具只读取未压缩的 {format}。请命名为 {name}。</translation></message>
<message><source>“{old}” as “{new}”</source><translation>“{old}”改为“{new}”</translation></message>
<message><source>{count:,} word(s) that {format} cannot hold were mended: {examples}.</source><translation>{format} 无法容纳的 {count:,} 个词已作修改：{examples}。</translation></message>
<message><source>A word of {longest:,} characters is too long for npz. Choose word2vec-binary.</source><translation>有一个词长达 {longest:,} 个字符，不适合 npz。请选择 word2vec 二进制格式。</translation></message>
<message><source>The kind “{kind}” is none of {items}.</source><translation>类型“{kind}”不是 {items} 之一。</translation></message>
<message><source>The lesson's {kind} cannot be shown: {error!r}. Check its keys and values.</source><translation>无法显示课程中的 {kind}：{error!r}。请检查它的键和值。</translation></message>
<message><source>Time to train</source><translation>训练用时</translation></message>
<message><source>On this machine, just now.</source><translation>刚才在这台电脑上测得。</translation></message>
<message><source>Predictions made</source><translation>预测次数</translation></message>
<message><source>Output rows for each prediction</source><translation>每次预测的输出行数</translation></message>
<message><source>Final loss</source><translation>最终损失</translation></message>
<message><source>Mean cosine of random pairs</source><translation>随机词对的平均余弦</translation></message>
<message><source>Words near others of their kind</source><translation>靠近同类的词</translation></message>
<message><source>On the built-in, model-labelled groups.</source><translation>基于内置的、由模型标注的分组。</translation></message>
<message><source>Rare twins that found their word</source><translation>找到原词的低频孪生词</translation></message>
<message><source>Among their ten nearest.</source><translation>在最近的十个词之中。</translation></message>
<message><source>Words that expect themselves</source><translation>预期自己出现的词</translation></message>
<message><source>Among their ten highest dot products.</source><translation>在点积最高的十个词之中。</translation></message>
<message><source>Random pairs of words</source><translation>随机词对</translation></message>
<message><source>This measure needs a text with twins.</source><translation>这个指标需要带孪生词的文本。</translation></message>
<message><source>The measure {measure} is none of {items}.</source><translation>指标 {measure} 不是 {items} 之一。</translation></message>
<message><source>epoch</source><translation>轮</translation></message>
<message><source>{items} diverged; its curve is cut off above.</source><translation>{items} 发散了；曲线的上部已截去。</translation></message>
<message><source>cosine</source><translation>余弦</translation></message>
<message><source>An epoch keeps {kept:.0%} of the tokens.</source><translation>一轮保留 {kept:.0%} 的词次。</translation></message>
<message><source>{name}: mutual information among its {common} commonest words.</source><translation>{name}：最常见的 {common} 个词之间的互信息。</translation></message>
<message><source>In a million tokens</source><translation>每百万词次</translation></message>
<message><source>How often the window reaches a word</source><translation>窗口够到一个词的频率</translation></message>
<message><source>What a word there tells</source><translation>那里的词提供的信息</translation></message>
<message><source>Two steps that write the same row</source><translation>两步写到同一行的概率</translation></message>
<message><source>Worked out from the sampling tables.</source><translation>由采样表算得。</translation></message>
<message><source>As noise</source><translation>作为噪声</translation></message>
<message><source>Kept</source><translation>保留</translation></message>
<message><source>rank</source><translation>排名</translation></message>
<message><source>Percent of the tokens</source><translation>占词次的百分比</translation></message>
<message><source>{distance} away</source><translation>相距 {distance}</translation></message>
<message><source>{n} away</source><translation>相距 {n}</translation></message>
<message><source>Any row</source><translation>任意行</translation></message>
<message><source>Past the {common} commonest words</source><translation>最常见的 {common} 个词以外</translation></message>
<message><source>{count:,} occurrences in {name}.</source><translation>在 {name} 中出现 {count:,} 次。</translation></message>
<message><source>{dim:,} numbers a word.</source><translation>每个词 {dim:,} 个数。</translation></message>
<message><source>Nearest to {query}</source><translation>{query} 的近邻</translation></message>
<message><source>Expected near {query}</source><translation>预期在 {query} 附近</translation></message>
<message><source>By the dot product of center and context.</source><translation>按中心向量与上下文向量的点积。</translation></message>
<message><source>Trained on {name}. The cosine between the arrows is {parallel:.2f}.</source><translation>用 {name} 训练。两个箭头的余弦为 {parallel:.2f}。</translation></message>
<message><source>The answer under {count} seeds</source><translation>{count} 个种子下的答案</translation></message>
<message><source>Usage groups of {known}</source><translation>{known} 的用法分组</translation></message>
<message><source>One-hot</source><translation>独热</translation></message>
<message><source>Write an analogy as  a - b + c</source><translation>类比请写成  a - b + c</translation></message>
<message><source>Group</source><translation>组</translation></message>
<message><source>A typical line</source><translation>典型例句</translation></message>
<message><source>runs must be a list of one to five names.</source><translation>runs 必须是含一到五个名字的列表。</translation></message>
<message><source>The lesson has no {kind} named {name}.</source><translation>课程中没有名为 {name} 的 {kind}。</translation></message>
<message><source>the lesson</source><translation>课程</translation></message>
<message><source>it needs from 1 to {most_pages} pages</source><translation>需要 1 到 {most_pages} 页</translation></message>
<message><source>page {n}</source><translation>第 {n} 页</translation></message>
<message><source>{where} needs from 1 to {most} [[pages.show]] tables</source><translation>{where}需要 1 到 {most} 个 [[pages.show]] 表</translation></message>
<message><source>{where} has more than {most} controls</source><translation>{where}的控件超过 {most} 个</translation></message>
<message><source>{where} must be a table</source><translation>{where}必须是表</translation></message>
<message><source>{where} has no {missing}</source><translation>{where}缺少 {missing}</translation></message>
<message><source>it is over {most:,} bytes</source><translation>超过 {most:,} 字节</translation></message>
<message><source>Cannot read the lesson {name}: {error}.</source><translation>无法读取课程 {name}：{error}。</translation></message>
<message><source>each of its {group} must be a table, such as [{group}.first]</source><translation>{group} 中的每一项都必须是表，如 [{group}.first]</translation></message>
<message><source>the control {name} of {where} must start at one of its values, or at a text</source><translation>{where}的控件 {name} 必须从它的某个值或一段文字开始</translation></message>
<message><source>{where} has {key}, which is none of {items}</source><translation>{where}中的 {key} 不是 {items} 之一</translation></message>
<message><source>the {key} of {where} must be a {kind}</source><translation>{where}的 {key} 必须是 {kind}</translation></message>
<message><source>a control of {where}</source><translation>{where}的一个控件</translation></message>
<message><source>window</source><translation>窗口</translation></message>
<message><source>skipped</source><translation>已跳过</translation></message>
<message><source>From {low:.1f} (blue) to {high:.1f} (orange)</source><translation>从 {low:.1f}（蓝）到 {high:.1f}（橙）</translation></message>
<message><source>node {count}</source><translation>节点 {count}</translation></message>
<message><source>Nodes</source><translation>节点</translation></message>
<message><source>— pulled</source><translation>— 拉近</translation></message>
<message><source>┄ pushed</source><translation>┄ 推开</translation></message>
<message><source>The step-through takes up to {tokens:,} tokens of {most_words} different words. These sentences have {written:,} of {count:,}.</source><translation>单步演示最多接受 {tokens:,} 个词次、{most_words} 个不同的词。这些句子有 {written:,} 个词次、{count:,} 个不同的词。</translation></message>
<message><source>Write at least one sentence of two different words.</source><translation>请至少写一个含两个不同词的句子。</translation></message>
<message><source>The vectors have run away at a rate of {lr:g}. Lower it.</source><translation>学习率为 {lr:g} 时向量失控了。请降低它。</translation></message>
<message><source>{generate:,} synthetic sentences</source><translation>{generate:,} 个合成句子</translation></message>
<message><source>{count} sentences</source><translation>{count} 个句子</translation></message>
<message><source>A lesson generates up to {most:,} sentences, not {count:,}.</source><translation>课程最多生成 {most:,} 个句子，而不是 {count:,} 个。</translation></message>
<message><source>The user dictionary cannot hold “{word}”: a word has no spaces, brackets, quotes or stars. Phrase detection joins words that have a space between them.</source><translation>用户词典不能收录“{word}”：词中不能有空格、括号、引号或星号。中间有空格的词可以用“合并短语”来合并。</translation></message>
<message><source>about {seconds}</source><translation>约 {seconds}</translation></message>
<message><source>{tokens:,} kept tokens support about so many; more would cost time, and gain little.</source><translation>保留的 {tokens:,} 个词次大约能支撑这么多维；再多只会费时，收益很小。</translation></message>
<message><source>This way of stepping needs a rate of its own.</source><translation>这种更新方式需要专门的学习率。</translation></message>
<message><source>An epoch is one round of the SVD, which changes little after a few.</source><translation>一轮就是 SVD 的一次迭代，几轮之后变化就很小了。</translation></message>
<message><source>{seconds:.0f} min</source><translation>{seconds:.0f} 分钟</translation></message>
<message><source>With little text, the nearest words tell most, and far ones add noise.</source><translation>文本少时，最近的词提供的信息最多，远处的词只添噪声。</translation></message>
<message><source>There is text enough to learn from words further off.</source><translation>文本足够多，可以向更远的词学习。</translation></message>
<message><source>This text has few words to spare.</source><translation>这份文本没有多少词可以舍弃。</translation></message>
<message><source>There is text enough to skip most sightings of the commonest words.</source><translation>文本足够多，可以跳过最常见词的大部分出现。</translation></message>
<message><source>Half of the words are seen {counts:,} time(s) or fewer, and need many passes.</source><translation>一半的词只出现 {counts:,} 次或更少，需要多过几遍。</translation></message>
<message><source>The less text, the more passes it takes for the vectors to draw apart.</source><translation>文本越少，向量彼此分开所需的遍数越多。</translation></message>
<message><source>Large steps part the vectors of a small text sooner.</source><translation>较大的步长能让小文本的向量更快分开。</translation></message>
<message><source>Higher rates did no better on texts of this size, and can diverge.</source><translation>在这种规模的文本上，更高的学习率并不更好，还可能发散。</translation></message>
<message><source>about {seconds:.0f} s</source><translation>约 {seconds:.0f} 秒</translation></message>
<message><source>under a second</source><translation>不到一秒</translation></message>
<message><source>As many as both texts together call for, so that the new one is not learnt by heart.</source><translation>按两份文本合在一起所需的轮数，以免死记新文本。</translation></message>
<message><source>Half of a first run's, so that the old text is not forgotten. It falls to zero again.</source><translation>首次训练的一半，以免忘掉旧文本。它会再次降到零。</translation></message>
<message><source>A model of counts cannot go on. Count both texts together instead.</source><translation>计数模型不能接着训练。请把两份文本合在一起计数。</translation></message>
<message><source>A model that goes on keeps its {setting}: {value}.</source><translation>接着训练的模型要保持原来的 {setting}：{value}。</translation></message>
<message><source>{name} was cut into words by other options than the model's text. Read it with the same tokenizer, letter case, numbers, stop words and user dictionary.</source><translation>{name} 的分词选项与模型的文本不同。请用相同的切分方式、大小写、数字、停用词和用户词典来读取。</translation></message>
<message><source>{name} was imported, and this needs a model that was trained here.</source><translation>{name} 是导入的，而这需要在这里训练的模型。</translation></message>
<message><source>A full softmax scores all {words:,} words for each prediction, about {times:,} times the work of negative sampling, so it takes at most {most:,}. Cap the vocabulary, or choose another objective.</source><translation>完整 softmax 每次预测都要给全部 {words:,} 个词打分，工作量约为负采样的 {times:,} 倍，因此最多支持 {most:,} 个词。请限制词表大小，或另选一种目标。</translation></message>
<message><source>None of the {count:,} documents holds two words of the vocabulary, so there is nothing to learn from. Use running text rather than a list of words, or lower the minimum count.</source><translation>{count:,} 篇文档中没有一篇含有两个词表中的词，因此无从学习。请使用连贯的文本而不是词语清单，或降低最低词频。</translation></message>
<message><source>Subsampling at {sample:g} would keep about {kept:,.0f} of {count:,} tokens an epoch, too few to see each of {words:,} words once. Raise it, or turn it off with 0.</source><translation>降采样为 {sample:g} 时，每轮只保留 {count:,} 个词次中的约 {kept:,.0f} 个，不足以让 {words:,} 个词各出现一次。请调高它，或设为 0 以关闭。</translation></message>
<message><source>Counting up to {pairs:,} pairs needs about {needed:,.1f} GB of memory, and {available:,.1f} GB is free. Narrow the window or raise the minimum count.</source><translation>统计多达 {pairs:,} 个词对约需 {needed:,.1f} GB 内存，而可用的只有 {available:,.1f} GB。请缩小窗口或提高最低词频。</translation></message>
<message><source>{words:,} words of {dim:,} dimensions need about {needed:,.1f} GB of memory, and {available:,.1f} GB is free. Lower the dimensions or raise the minimum count.</source><translation>{words:,} 个 {dim:,} 维的词约需 {needed:,.1f} GB 内存，而可用的只有 {available:,.1f} GB。请降低维度或提高最低词频。</translation></message>
<message><source>A further run diverged. Lower the learning rate from {lr:g}.</source><translation>追加的一次训练发散了。请把学习率从 {lr:g} 调低。</translation></message>
<message><source>Training diverged in epoch {epoch}: the loss {reached}, from {untrained:.2f} at the start. Lower the learning rate from {lr:g}; try {lower:g}.</source><translation>训练在第 {epoch} 轮发散：损失起初为 {untrained:.2f}，后来{reached}。请把学习率从 {lr:g} 调低，可以试试 {lower:g}。</translation></message>
<message><source>rose to {loss:.3g}</source><translation>升到了 {loss:.3g}</translation></message>
<message><source>overflowed</source><translation>溢出了</translation></message>
<message><source>Subsampling at {sample:g} left no two words together, so nothing was trained. Raise it, or turn it off with 0.</source><translation>降采样为 {sample:g} 时没有剩下相邻的词，因此什么也没训练。请调高它，或设为 0 以关闭。</translation></message>
<message><source>Negative sampling</source><translation>负采样</translation></message>
<message><source>Hierarchical softmax</source><translation>层次 softmax</translation></message>
<message><source>Full softmax</source><translation>完整 softmax</translation></message>
<message><source>Counts and SVD</source><translation>计数与 SVD</translation></message>
<message><source>Objective</source><translation>目标</translation></message>
<message><source>Window</source><translation>窗口</translation></message>
<message><source>Negatives</source><translation>负样本数</translation></message>
<message><source>Epochs</source><translation>轮数</translation></message>
<message><source>Learning rate</source><translation>学习率</translation></message>
<message><source>Threads</source><translation>线程数</translation></message>
<message><source>Seed</source><translation>种子</translation></message>
<message><source>Optimizer</source><translation>优化器</translation></message>
<message><source>Noise exponent</source><translation>噪声指数</translation></message>
<message><source>Words to the left</source><translation>左侧词数</translation></message>
<message><source>Words to the right</source><translation>右侧词数</translation></message>
<message><source>Fixed window</source><translation>固定窗口</translation></message>
<message><source>One shared matrix</source><translation>共用一个矩阵</translation></message>
<message><source>Sum of the context</source><translation>上下文求和</translation></message>
<message><source>Exact gradient</source><translation>精确梯度</translation></message>
<message><source>a whole number</source><translation>整数</translation></message>
<message><source>a number</source><translation>数</translation></message>
<message><source>, which would train nothing</source><translation>，这样什么也训练不了</translation></message>
<message><source>{name} is {value!r}{effect}. Choose {kind} from {low:,} to {high:,}.</source><translation>{name} 为 {value!r}{effect}。请选择 {low:,} 到 {high:,} 之间的{kind}。</translation></message>
<message><source>{dim} dimensions, window {window}</source><translation>{dim} 维，窗口 {window}</translation></message>
<message><source>left and right are both 0, which would train nothing.</source><translation>左右两侧都是 0，这样什么也训练不了。</translation></message>
<message><source>subsampling {sample:g}, {epochs} epochs at {lr:g}</source><translation>降采样 {sample:g}，以学习率 {lr:g} 训练 {epochs} 轮</translation></message>
<message><source>{name} does not apply to {method}. Leave it out.</source><translation>{name} 不适用于 {method}。请去掉它。</translation></message>
<message><source>No</source><translation>否</translation></message>
<message><source>Yes</source><translation>是</translation></message>
<message><source>Word vectors of {name}</source><translation>{name} 的词向量</translation></message>
<message><source>Made with W2V Studio. The map and the neighbours are of its {view}.</source><translation>由 W2V Studio 生成。地图和近邻基于它的{view}。</translation></message>
<message><source>To try: {remedy}.</source><translation>可以尝试：{remedy}。</translation></message>
<message><source>No known fault was found. That does not make every neighbour true.</source><translation>没有发现已知的问题。这不表示每个近邻都可靠。</translation></message>
<message><source>The text was not at hand, so it was not checked for repeats.</source><translation>当时没有文本，因此未检查重复。</translation></message>
<message><source>Corpus and settings</source><translation>语料与设置</translation></message>
<message><source>A percentage is of the covered questions that passed; a decimal is Spearman's correlation with the ratings. Below each stands its 95% interval. Model-labelled sets were written by a language model.</source><translation>百分比是已覆盖的题目中通过的比例；小数是与评分的 Spearman 相关系数。下方是 95% 置信区间。“模型标注”的题集由语言模型编写。</translation></message>
<message><source>Training</source><translation>训练</translation></message>
<message><source>Nearest words</source><translation>最近的词</translation></message>
<message><source>Among the nearest {count}</source><translation>在最近的 {count} 个之中</translation></message>
<message><source>To train it again</source><translation>如何重新训练</translation></message>
<message><source>Run it in the folder of the text. With more than one thread, runs differ a little.</source><translation>请在文本所在的文件夹中运行。使用多个线程时，每次的结果略有不同。</translation></message>
<message><source>From one-hot to prediction</source><translation>从独热到预测</translation></message>
<message><source>Three ways to make a word a vector</source><translation>把词变成向量的三种方法</translation></message>
<message><source>Some words</source><translation>几个词</translation></message>
<message><source>Prediction</source><translation>预测</translation></message>
<message><source>A one-hot vector has a single 1, at the word's own place, so every two words have a cosine of 0. Count each word's neighbours and compress that table by SVD, and words of one kind draw together. Word2vec gets to a like result by predicting the neighbours, and never builds the table.</source><translation>独热向量只在这个词自己的位置上有一个 1，所以任意两个词的余弦都是 0。统计每个词的相邻词，再用 SVD 压缩这张表，同类的词就会靠拢。Word2vec 通过预测相邻词得到相近的结果，而且从不建立这张表。</translation></message>
<message><source>Type other words. Is there a pair on which counting and predicting disagree?</source><translation>换几个英文词试试。有没有哪一对词，计数和预测的看法不一致？</translation></message>
<message><source>CBOW against skip-gram</source><translation>CBOW 与 skip-gram</translation></message>
<message><source>Fill in the blank, or guess the company</source><translation>填空，还是猜邻居</translation></message>
<message><source>For the gap</source><translation>空位上的词</translation></message>
<message><source>Speed, and rare words</source><translation>速度与低频词</translation></message>
<message><source>CBOW</source><translation>CBOW</translation></message>
<message><source>Skip-gram</source><translation>Skip-gram</translation></message>
<message><source>CBOW takes the mean of the words around a gap, and predicts the word in it. Skip-gram takes one word, and predicts each of the words around it. Neither is told the order of those words.</source><translation>CBOW 取空位周围各词的均值，预测空位上的词。Skip-gram 取一个词，预测它周围的每一个词。两者都不知道这些词的顺序。</translation></message>
<message><source>Swap the two sides of the gap. Does CBOW notice?</source><translation>把空位两侧对调。CBOW 察觉得到吗？</translation></message>
<message><source>Skip-gram makes a prediction for each pair, and CBOW one for each window: about six times fewer here. To test rare words, 400 common words each lent 15 occurrences to a new twin. A twin that is learnt well lands beside its word. More of skip-gram's do, since CBOW only ever sees a rare word mixed into a mean.</source><translation>Skip-gram 对每个词对做一次预测，CBOW 对每个窗口做一次，在这里约为前者的六分之一。为了检验低频词，400 个常见词各把 15 次出现借给一个新的孪生词。学得好的孪生词会落在原词旁边。Skip-gram 做到的更多，因为 CBOW 见到的低频词总是混在均值里。</translation></message>
<message><source>Is skip-gram six times slower? The pairs of a window share their output rows here.</source><translation>Skip-gram 的耗时是六倍吗？在这里，同一窗口的词对共用输出行。</translation></message>
<message><source>The cost of softmax</source><translation>softmax 的代价</translation></message>
<message><source>Two ways around it</source><translation>两条捷径</translation></message>
<message><source>To give a word's probability, a softmax has to score every word of the vocabulary. Hierarchical softmax finds the word by a few choices down a tree: twice the words add at most one choice. Negative sampling gives up on probabilities, and tells the true word from five random ones, however many there are.</source><translation>要给出一个词的概率，softmax 必须给词表中的每个词打分。层次 softmax 沿着一棵树做几次选择就能找到这个词：词数翻倍，最多多一次选择。负采样不再求概率，不论有多少词，都只把真正的词与五个随机词区分开。</translation></message>
<message><source>Double the vocabulary. Which times double?</source><translation>把词表翻倍。哪些用时也翻倍了？</translation></message>
<message><source>Noise, subsampling and the window</source><translation>噪声、降采样与窗口</translation></message>
<message><source>Why 0.75</source><translation>为什么是 0.75</translation></message>
<message><source>Power</source><translation>指数</translation></message>
<message><source>Why subsample</source><translation>为什么要降采样</translation></message>
<message><source>Threshold</source><translation>阈值</translation></message>
<message><source>Why the window shrinks</source><translation>为什么窗口会缩小</translation></message>
<message><source>Negatives are drawn by each word's count to some power. At 1 they follow the text, and a few common words take most of the draws. At 0 every word is as likely as any other. At 0.75 the commonest words are drawn less than they occur, and the rare ones more. The number comes from trials, not from theory.</source><translation>负样本按词频的某个次方抽取。指数为 1 时与文本一致，少数常见词占去大部分抽样；为 0 时每个词机会均等。为 0.75 时，最常见的词被抽到的比例低于它在文本中的比例，低频词则更高。这个数来自试验，而不是理论。</translation></message>
<message><source>At which power is the rarest word drawn ten times as often as it occurs?</source><translation>指数为多少时，最罕见的词被抽到的频率是它出现频率的十倍？</translation></message>
<message><source>The commonest words stand beside everything, and teach little. Subsampling skips most of their occurrences, afresh in each epoch, and leaves the rare words whole. An epoch gets shorter, and windows reach across the gaps.</source><translation>最常见的词和什么都挨着，能教的很少。降采样在每一轮重新跳过它们的大部分出现，而低频词原封不动。一轮因此变短，窗口也会跨过空出的位置。</translation></message>
<message><source>How low can the threshold go before it thins the words that you care about?</source><translation>阈值能降到多低，才不至于削减你关心的词？</translation></message>
<message><source>At each word, the window's width is drawn at random, from 1 up to the setting. So the next word always counts, and the farthest seldom does. That suits text, where near words tell more than far ones. In the sample, what they tell falls much faster than the window's straight line.</source><translation>在每个词处，窗口宽度都从 1 到设定值之间随机抽取。所以紧邻的词总是算数，最远的词很少算数。这符合文本的特点：近处的词比远处的词提供更多信息。在示例中，信息量下降得比窗口的直线快得多。</translation></message>
<message><source>Widen the window. From what distance on does a word tell next to nothing?</source><translation>把窗口加宽。从多远开始，一个词几乎不再提供信息？</translation></message>
<message><source>Two matrices, and no locks</source><translation>两个矩阵，不加锁</translation></message>
<message><source>Why two matrices</source><translation>为什么要两个矩阵</translation></message>
<message><source>Why threads need no locks</source><translation>为什么线程不用加锁</translation></message>
<message><source>Two matrices</source><translation>两个矩阵</translation></message>
<message><source>One thread</source><translation>单线程</translation></message>
<message><source>Several threads</source><translation>多线程</translation></message>
<message><source>A score is a dot product. With one matrix, a word's score with itself is its squared length, so far more words come to expect themselves nearby, and the loss stays far higher. Two matrices let "is like" differ from "stands near".</source><translation>得分是一个点积。只有一个矩阵时，一个词与自己的得分就是它长度的平方，于是预期自己出现在附近的词多得多，损失也高得多。两个矩阵让“相似”和“相邻”可以是两回事。</translation></message>
<message><source>Try a word. With one matrix, are these its company, or words like it?</source><translation>试一个英文词。只有一个矩阵时，这些是它的邻居，还是与它相似的词？</translation></message>
<message><source>A step writes about a dozen rows out of thousands, so threads share the matrices with no locks. They are said to collide rarely. For most words that is so; for the commonest it is not. Those get so many updates that a lost one does no harm: the loss ends within a few percent of one thread's.</source><translation>一步只写成千上万行中的十来行，所以各线程共用矩阵而不加锁。通常的说法是冲突很少。对大多数词确实如此，对最常见的词则不然。不过它们的更新次数极多，丢掉一次无妨：最终损失与单线程相差不过百分之几。</translation></message>
<message><source>Add threads, even more than this machine has cores. Does the curve move?</source><translation>增加线程，哪怕超过这台电脑的核心数。曲线变了吗？</translation></message>
<message><source>Analogies</source><translation>类比</translation></message>
<message><source>King - man + woman</source><translation>king - man + woman</translation></message>
<message><source>The same on four sentences</source><translation>只用四句话</translation></message>
<message><source>Synthetic text</source><translation>合成文本</translation></message>
<message><source>Four sentences</source><translation>四句话</translation></message>
<message><source>This text is synthetic: 6,000 generated lines, in which each person stands among words for a sex, an age and a rank. Nothing tells the model so. Yet training makes the step from man to king parallel to that from woman to queen, and the sum lands on queen under every seed.</source><translation>这份文本是合成的：6,000 行生成的句子，每个人物都处在表示性别、年龄和地位的词之间。没有人告诉模型这些。然而训练使 man 到 king 的一步与 woman 到 queen 的一步平行，无论哪个种子，算式都落在 queen 上。</translation></message>
<message><source>Try prince - boy + girl. Can you think of one that has to fail?</source><translation>试试 prince - boy + girl。你能想出一个必定失败的类比吗？</translation></message>
<message><source>"The king rules the land from his palace. A queen gave her crown to the people. That man works in his field. The woman sells bread at the market." Each of the four words is seen once, so there is no pattern to find, and the answer is not queen.</source><translation>“The king rules the land from his palace. A queen gave her crown to the people. That man works in his field. The woman sells bread at the market.” 四个词各只出现一次，没有规律可寻，答案也就不是 queen。</translation></message>
<message><source>Which words come out instead, and where do they stand in the sentences?</source><translation>得到的是哪些词？它们在句子中的什么位置？</translation></message>
<message><source>Five ways to go wrong</source><translation>五种出错的方式</translation></message>
<message><source>A tiny corpus</source><translation>语料太小</translation></message>
<message><source>Too high a rate</source><translation>学习率太高</translation></message>
<message><source>Too many negatives</source><translation>负样本太多</translation></message>
<message><source>An unknown word</source><translation>未登录词</translation></message>
<message><source>An uncentred space</source><translation>未中心化的空间</translation></message>
<message><source>One speech</source><translation>一篇演讲</translation></message>
<message><source>All the speeches</source><translation>全部演讲</translation></message>
<message><source>Too high</source><translation>太高</translation></message>
<message><source>Rate 0.05</source><translation>学习率 0.05</translation></message>
<message><source>59 negatives</source><translation>59 个负样本</translation></message>
<message><source>5 negatives</source><translation>5 个负样本</translation></message>
<message><source>Minimum count 5</source><translation>最低词频 5</translation></message>
<message><source>Minimum count 1</source><translation>最低词频 1</translation></message>
<message><source>One speech gives a list of neighbours as readily as two million words do, and its cosines look respectable. But far fewer of its words land near others of their kind. No setting mends that; more text does.</source><translation>一篇演讲和两百万词一样能给出近邻列表，余弦看上去也像模像样。但靠近同类的词少得多。任何设置都补救不了，只有更多的文本可以。</translation></message>
<message><source>Could you tell the two lists apart by their numbers alone?</source><translation>只看数字，你能分辨这两个列表吗？</translation></message>
<message><source>Each step overshoots, so the next error is larger still. The loss climbs above that of a model that knows nothing, and the vectors mean nothing. A lower rate mends it.</source><translation>每一步都走过了头，下一次的误差就更大。损失升到比一无所知的模型还高，向量毫无意义。降低学习率即可。</translation></message>
<message><source>Find the highest rate that still trains. Are its vectors as good?</source><translation>找出仍能训练的最高学习率。得到的向量一样好吗？</translation></message>
<message><source>With 59 negatives for each true pair, a prediction takes ten times the output rows, and nearly every lesson is "no". That pushes all the vectors one way, so that random words look more alike. The neighbours are not ruined, but the work buys little.</source><translation>每个真实词对配 59 个负样本时，一次预测要用十倍的输出行，而且几乎每次学到的都是“不是”。这把所有向量推向一个方向，使随机的词显得更相似。近邻并没有毁掉，但多花的功夫收益很小。</translation></message>
<message><source>Why does a push away from the same noise words turn all the vectors one way?</source><translation>为什么远离同一批噪声词，会使所有向量转向同一个方向？</translation></message>
<message><source>A word below the minimum count gets no vector, and word2vec cannot make one up from its spelling. Lowering the count gives it a vector, but from so few sentences that its neighbours are largely chance.</source><translation>低于最低词频的词没有向量，word2vec 也无法根据拼写造出一个。降低最低词频能让它得到向量，但依据的句子太少，近邻多半出于偶然。</translation></message>
<message><source>Try a word that is in no speech. What could mend that?</source><translation>试一个任何演讲中都没有的词。怎样才能补救？</translation></message>
<message><source>Raw skip-gram vectors all lean one way, so even unrelated words have a high cosine. Subtracting the mean vector brings random pairs to about 0, and a high cosine means something again. These are the very same trained vectors.</source><translation>原始的 skip-gram 向量都偏向同一个方向，所以无关的词余弦也很高。减去均值向量后，随机词对的余弦回到 0 附近，高余弦才重新有了意义。这两边是同一批训练出的向量。</translation></message>
<message><source>Does the order of the neighbours change as much as their numbers do?</source><translation>近邻的顺序变得和数值一样多吗？</translation></message>
<message><source>One vector, two senses</source><translation>一个向量，两个义项</translation></message>
<message><source>Interest on the debt, and the public interest</source><translation>interest：利息与利益</translation></message>
<message><source>Groups</source><translation>组数</translation></message>
<message><source>Its one vector</source><translation>它唯一的向量</translation></message>
<message><source>Word2vec gives a word one vector, however many senses it has. Here each occurrence is the sum of the words around it, with the frequent ones weighted down, and those sums are clustered. Interest splits into money and the public good. ELMo and BERT remove this limit, by giving each occurrence a vector of its own.</source><translation>不论一个词有多少义项，word2vec 都只给它一个向量。这里把每次出现表示为周围各词之和（高频词的权重较低），再对这些和聚类。interest 分成了钱和公共利益两组。ELMo 和 BERT 为每次出现各给一个向量，从而突破了这个局限。</translation></message>
<message><source>Try a word with one sense, such as navy. Any word will cluster: how would you tell?</source><translation>试一个只有一个义项的词，如 navy。任何词都能聚类：你怎样分辨？</translation></message>
</context>
</TS>
