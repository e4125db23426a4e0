from compressweb.cli import main

raise SystemExit(main())
