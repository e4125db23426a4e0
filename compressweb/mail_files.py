"""The files that mail programs keep beside their messages. This is quick to import."""

import re

BOOKKEEPING = re.compile(
    r"(?:^|/)(?:dovecot[.-](?:index|list|mailbox|sieve|svbin|uid|keywords|acl|shared)[^/]*"
    r"|courier(?:imap|pop)[^/]+|maildirfolder|maildirsize|subscriptions|cmds"
    r"|table_of_contents|Info\.plist|msgFilterRules\.dat"
    r"|[^/]*\.(?:msf|cmeta|ibex\.index(?:\.data)?|ev-summary(?:-meta)?))$"
)
